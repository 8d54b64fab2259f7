## Respuestas privadas

table-link = [Ir a la mesa]({ $url })
refusal-not_seated = No estás en esta partida. Con `/monos empezar` te sientas, si queda sitio.
refusal-already_seated = Ya tienes asiento en la partida de este canal.
refusal-full = La mesa está llena. ¡A la próxima!
refusal-no_monkey = No hay ningún mono que quitar. Las personas se van con **Salir**.
refusal-cannot_stop = Solo quien organiza, o alguien que pueda gestionar mensajes, puede detener una partida en marcha. Para irte, usa `/monos salir`.
refusal-cannot_stop_others = No juegas en esta partida. Pide a quien la organiza, o a quien pueda gestionar mensajes, que la detenga, o usa `/monos empezar` en otro canal.
refusal-host_sets_options = Solo quien organiza (👑) puede cambiar las opciones. Pídeselo, o crea tu partida en otro canal con `/monos empezar`.
refusal-already_dealt = Ya se ha repartido, así que las opciones no cambian. Quien organiza podrá cambiarlas antes de la revancha.
refusal-not_host = Solo quien organiza puede dar ventaja. Pídesela.
refusal-other_not_seated = Esa persona no está en esta partida. Puede sentarse con `/monos empezar`.
refusal-over = Esa mesa ya no está en juego. Con `/monos empezar` entras en una partida.
reply-no-game = No hay ninguna partida en este canal. Con `/monos empezar` comienza una.
reply-seated = ¡Ya estás dentro!
reply-seated-soon = ¡Ya estás dentro! Ocuparás el asiento de un mono al acabar esta ronda o, si es la última, en la revancha.
reply-options-set = La sala ya tiene tus opciones.
reply-options-unused = No se usaron tus opciones.
reply-left = Saliste de la partida.
reply-stopped = Partida detenida.
reply-head-start = Hecho. { $name } tiene { $seconds } s de ventaja desde la próxima ronda.
reply-not-your-rematch = Solo quienes jugaron pueden pedir la revancha. Con `/monos empezar` comienza otra partida.
reply-failed = Lo siento, algo salió mal. Inténtalo de nuevo.
reply-no-records = Ahora no puedo consultar los datos. Inténtalo más tarde.
