## The table's message: what stands in its way, and moving it

overflow = -# Más letras para tus manotazos:
notice-missing =
    { $count ->
        [one] Aquí me falta el permiso { $names }.
       *[other] Aquí me faltan los permisos { $names }.
    }
notice-buttons_only = No puedo poner las reacciones, así que toca jugar con los botones.
notice-not_in_server = No soy miembro de este servidor, así que toca jugar con los botones. Para usar también reacciones, [invítame]({ $url }).
notice-not_in_thread = No estoy en este hilo privado. Mencióname aquí para añadirme.
permission-connect = Conectar
permission-view_channel = Ver canal
permission-send_messages = Enviar mensajes
permission-send_messages_in_threads = Enviar mensajes en hilos
permission-attach_files = Adjuntar archivos
permission-read_message_history = Leer el historial de mensajes
permission-add_reactions = Añadir reacciones
reply-moved-lately = La mesa se ha movido hace un momento.
reply-moving = Enseguida traigo la mesa aquí abajo.
reply-moving-soon = Traeré la mesa aquí abajo cuando acabe esta ronda.
picture-soon = -# Vuelve a pedirlo en un minuto para ver también la imagen.

## Who may play

admission-refused = No puedes jugar a Monos aquí. Pregunta el motivo a quien modera, o a quien lleva este bot.
admission-failed = No he podido comprobar si puedes jugar. Inténtalo de nuevo.
reply-busy = Los monos están ocupados con otras partidas. ¡Prueba en un rato!
reply-hosting-too-many = Ya llevas cinco mesas. Antes, termina una con `/monos detener`.
reply-host-has-too-many = Esta revancha la organizaría **{ $name }**, que ya lleva cinco mesas. Con `/monos empezar` creas tu propia partida.
