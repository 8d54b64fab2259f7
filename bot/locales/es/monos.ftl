language-name = Español

## Cartas y jugadores. Una carta se nombra en masculino, por su mono: «rojo colgado».

pose-cheering = celebrando
pose-handstand = de cabeza
pose-banana = con plátano
pose-hanging = colgado
pose-running = corriendo
pose-sleeping = dormido
colour-red = rojo
colour-yellow = amarillo
colour-green = verde
colour-sky = celeste
colour-blue = azul
colour-pink = rosa
card = { $colour } { $pose }
pile = Mazo
centre = Centro
player = Jugador { $number }
host = organiza
list =
    { $initial ->
        [I] { $others } e { $last }
       *[other] { $others } y { $last }
    }
cards =
    { $count ->
        [one] 1 carta
       *[other] { $count } cartas
    }
wins =
    { $count ->
        [one] 1 victoria
       *[other] { $count } victorias
    }
seconds = { NUMBER($seconds, minimumFractionDigits: 2, maximumFractionDigits: 2) } s
seconds-exact = { NUMBER($seconds, minimumFractionDigits: 3, maximumFractionDigits: 3) } s
head-start = +{ $seconds } s
with-head-start = ({ $time } de ventaja)

## La sala

lobby-rule =
    Dale un manotazo a la carta con la **postura del mono gris** y el **color del mazo**.
    ¿No está en la mesa? **¡Manotazo al mazo!**
lobby-hint =
    { $seated ->
        [1] Espera a que alguien pulse **Unirse**, o dale a **Repartir** y juega contra dos monos.
        [2] Aún puede **unirse** más gente. Si le das a **Repartir** ya, un mono completa el trío.
       *[other] { $seated } de { $most } asientos ocupados. Pulsa **Repartir** cuando no falte nadie.
    }
lobby-head-start = { $time } de ventaja
deck-balanced = Baraja equilibrada
deck-shuffled = Baraja al azar
monkeys-easy = Monos fáciles
monkeys-normal = Monos normales
monkeys-hard = Monos difíciles
with-reactions = Botones o reacciones
without-reactions = Solo botones

## Botones

button-join = Unirse
button-leave = Salir
button-add-monkey = Añadir mono
button-remove-monkey = Quitar mono
button-rules = Cómo se juega
button-deal = Repartir
button-flip = Voltear
button-rematch = Revancha
button-forget = Olvídame
button-keep = Conservar mis datos

## La mesa. Cada pregunta debe caber en una línea de un teléfono.

first-round = ¡Manos listas! Gana quien junte **{ $goal } cartas**.
question-flip = 🔄 Le toca voltear a **{ $name }**.
question-paused = ⏸️ En pausa. Pulsa **Voltear** para seguir.
question-emoji = **¡Ya!** Postura de { $grey } + color de { $pile }
question-names = Gris: **{ $grey }** · Mazo: **{ $pile }**
overflow = -# Más letras para tus manotazos:
notice-missing =
    { $count ->
        [one] Aquí me falta el permiso { $names }.
       *[other] Aquí me faltan los permisos { $names }.
    }
notice-buttons-only = No puedo poner las reacciones, así que toca jugar con los botones.
permission-view_channel = Ver canal
permission-send_messages = Enviar mensajes
permission-send_messages_in_threads = Enviar mensajes en hilos
permission-attach_files = Adjuntar archivos
permission-read_message_history = Leer el historial de mensajes
permission-add_reactions = Añadir reacciones

## El resultado de una ronda

why-hidden = **{ $card }** no estaba en la mesa: había que darle al mazo.
why-pile_top = **{ $card }** estaba encima del mazo.
why-centre = **{ $card }** era la carta **{ $letter }**, en el centro.
why-tableau = **{ $card }** era la carta **{ $letter }** de { $owner }.
prize-won = 🍌 ¡**{ $name }** se lleva la carta!
prize-grey = 🍌 ¡**{ $name }** se lleva la carta gris!
prize-stolen = 😈 ¡**{ $name }** se la roba!
prize-protected = 🛡️ ¡**{ $name }** la protege y se lleva la gris!
prize-nobody = 🙈 Nadie acertó.
penalty-lost =
    { $count ->
        [one] { $names } falla y pierde una carta.
       *[other] { $names } fallan y pierden una carta por cabeza.
    }
penalty-none =
    { $count ->
        [one] { $names } falla, pero no tiene cartas que perder.
       *[other] { $names } fallan, pero no tienen cartas que perder.
    }
penalty-early =
    { $count ->
        [one] ¡Salida en falso de { $names }!
       *[other] ¡Salidas en falso de { $names }!
    }
result-void = 🙉 La ronda se interrumpió y queda anulada. Nadie gana ni pierde cartas.

## El final

ending-won = 🏆 ¡Gana { $name }!
ending-stopped = 🛑 Se detuvo la partida.
ending-deserted = 🙈 Ya no queda nadie, así que se acabó la partida.
ending-expired = 💤 Nadie volvió y los monos se fueron a dormir.
ending-deleted = 🙊 Borraban la mesa una y otra vez, así que se acabó la partida.
ending-unreachable = 🙊 No pude mostrar la mesa, así que se acabó la partida.
ending-crashed = 🍌 Lo siento: resbalé con una cáscara de plátano y tuve que terminar la partida.
play-again = Con `/monos empezar` comienza otra.
fastest-slap = ⚡ Manotazo más rápido: **{ $name }**, { $time }

## Palabras de la imagen. Cuanto más cortas, mejor.

picture-pose = POSTURA
picture-colour = COLOR
picture-ready = ¡Atención!
picture-hidden = No estaba en la mesa
picture-pile-top = Encima del mazo
picture-centre = En el centro
picture-stolen = ¡Robada!
picture-protected = ¡Protegida!
picture-missed = Nadie acertó
picture-void = Ronda anulada
picture-paused = En pausa
picture-over = Fin de la partida

## El texto alternativo de la imagen

alt-grey = Mono gris: { $pose }.
alt-next = Le toca voltear: { $name }.
alt-pile = Mazo: { $card }.
alt-holding = { $who }: { $cards }.
alt-none = ninguna

## Cómo se juega

rules =
    En tu turno, pulsa **Voltear**. Entonces hay que cazar la carta con la **postura** del mono gris y el **color** del mazo: pulsa su botón o toca la reacción con su letra. Si no está en la mesa, manotazo al **mazo** ✋.
    El primer acierto gana una carta. Si es de otra persona, se la **robas**; si es tuya, la **proteges** y te llevas la gris.
    Tienes un manotazo por ronda, y fallar te cuesta una carta.
    -# Se gana con 8 cartas entre tres, 7 entre cuatro, 6 entre cinco y 5 entre seis.
rules-alt = La postura del mono gris y el color de la primera carta del mazo dicen qué carta se busca. Si está en la mesa, dale un manotazo. Si no, dáselo al mazo.
lesson-title = ¡Encuentra al mono!
lesson-pose = Esta postura
lesson-colour = Este color
lesson-wanted = Carta buscada
lesson-on_table = ¿Está en la mesa?
lesson-slap_card = ¡Manotazo!
lesson-not_on_table = ¿No está?
lesson-slap_pile = ¡Dale al mazo!
lesson-footer = El primer acierto gana una carta. Un fallo cuesta una.

## Respuestas privadas

table-link = [Ir a la mesa]({ $url })
refusal-not_seated = No estás en esta partida. Con `/monos empezar` te sientas, si queda sitio.
refusal-already_seated = Ya tienes asiento en la partida de este canal.
refusal-full = La mesa está llena. ¡A la próxima!
refusal-no_monkey = No hay ningún mono que quitar.
refusal-cannot_stop = Solo quien organiza, o alguien que pueda gestionar mensajes, puede detener una partida en marcha. Para irte, usa `/monos salir`.
refusal-not_host = Solo quien organiza puede dar ventaja.
refusal-other_not_seated = Esa persona no está en esta partida.
refusal-over = Esa mesa ya no está en juego. Con `/monos empezar` entras en una partida.
reply-no-game = No hay ninguna partida en este canal. Con `/monos empezar` comienza una.
reply-busy = Los monos están ocupados con otras partidas. ¡Prueba en un rato!
reply-seated = ¡Ya estás dentro!
reply-seated-soon = ¡Ya estás dentro! Ocuparás el asiento de un mono al acabar esta ronda.
reply-left = Saliste de la partida.
reply-stopped = Partida detenida.
reply-moving = Enseguida traigo la mesa aquí abajo.
reply-moving-soon = Traeré la mesa aquí abajo cuando acabe esta ronda.
reply-head-start = Hecho. { $name } tiene { $seconds } s de ventaja desde la próxima ronda.
reply-not-your-rematch = Solo quienes jugaron pueden pedir la revancha. Con `/monos empezar` comienza otra partida.
reply-failed = Lo siento, algo salió mal. Inténtalo de nuevo.
reply-no-records = Ahora no puedo consultar los datos. Inténtalo más tarde.

## Marcas

stats-none = { $name } aún no ha terminado ninguna partida en este servidor.
stats =
    {"### "}🐒 { $name }
    🏆 **{ $wins }** en { $games ->
        [one] 1 partida
       *[other] { $games } partidas
    }
    🎯 Aciertos: **{ $accuracy }**
    😈 Robos: **{ $steals }** · 🛡️ Protecciones: **{ $protections }**
    ⚡ Mediana: **{ $median }** · Récord: **{ $fastest }**
percent = { $percent } %
top-title = Los reyes de la selva
top-none = Aún no hay nadie en la clasificación. Cuentan las partidas terminadas con dos personas o más.
top-line =
    { $place } **{ $name }** · { $wins } en { $games ->
        [one] 1 partida
       *[other] { $games } partidas
    } · 🎯 { $accuracy } · ⚡ { $fastest }
forget-question = Saldrás de cualquier partida y se borrarán tus datos en **todos** los servidores. No se puede deshacer.
forget-done = Hecho. Ya no sé nada de ti. 🙈
forget-almost = Tus datos están borrados, pero aún figuras en una partida que sigue en otro lugar. Pídemelo de nuevo cuando termine.
forget-kept = No se borró nada.

## Comandos. Los nombres van en minúsculas y sin espacios; las descripciones, hasta 100 caracteres.

command-monos-description = Un juego de cartas, monos y manotazos
command-start = empezar
command-start-description = Empieza una partida en este canal, o únete a la que haya
command-stop = detener
command-stop-description = Detén la partida de este canal
command-leave = salir
command-leave-description = Sal de la partida; un mono ocupará tu asiento
command-table = mesa
command-table-description = Vuelve a poner la mesa al final del canal
command-headstart = ventaja
command-headstart-description = Da ventaja a quien juega más despacio o desde lejos
command-rules = reglas
command-rules-description = Aprende a jugar con una sola imagen
command-stats = marcas
command-stats-description = Muestra las marcas de alguien en este servidor
command-top = clasificación
command-top-description = Muestra la clasificación de este servidor
command-forget = olvidar
command-forget-description = Borra todo lo que hay guardado sobre ti
option-deck = baraja
option-deck-description = Equilibrada (por defecto): darle al mazo a ciegas no compensa. Al azar: como con cartas reales
option-monkeys = monos
option-monkeys-description = El nivel de los monos que maneja el bot (por defecto, fácil)
option-reactions = reacciones
option-reactions-description = Permite jugar con reacciones además de con botones (por defecto, sí)
option-language = idioma
option-language-description = El idioma de la mesa (por defecto, el tuyo)
option-player = persona
option-player-description = De quién se trata
option-seconds = segundos
option-seconds-description = De 0 a 2
choice-balanced = equilibrada
choice-shuffled = al azar
choice-easy = fácil
choice-normal = normal
choice-hard = difícil
