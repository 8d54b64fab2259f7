### The words of the page that `monos demo` serves.

demo-language-name = Español
demo-language = Idioma

demo-tagline = Encuentra al mono y atrápalo antes que nadie.
demo-about = Este es el bot de verdad en un canal de mentira. Nada sale de tu equipo y nada se guarda al cerrar la demo.
demo-welcome = ¡Ya estás en #monos!
demo-intro = Juega contra los monos de la máquina o abre más pestañas: cada una es otro jugador.
demo-starting = Despertando a los monos…
demo-bot-stopped = El bot se ha detenido. Mira el motivo en la terminal y vuelve a ejecutar «monos demo».
demo-closed = La demo se ha cerrado. Vuelve a ejecutar «monos demo» para seguir jugando.

demo-players = Jugadores
demo-playing-as = Juegas como
demo-new-player = Añadir jugador en otra pestaña

demo-bot = bot
demo-reply-to = responde a { $name }
demo-thinking = Monos está pensando…
demo-private = Solo lo ves tú
demo-dismiss = Descartar

demo-commands = Comandos
demo-command-box = Escribe / para ver los comandos
demo-send = Enviar
demo-yes = sí
demo-no = no

## The hint: a key, then what it does.

demo-space = Espacio
demo-enter = Intro
demo-key-card = una carta
demo-key-pile = el mazo
demo-key-flip = voltear o repartir
demo-key-commands = comandos

## Why something was not done.

demo-not-understood = La demo no lo ha entendido. Prueba a recargar la página.
demo-not-ready = El bot no está en marcha ahora mismo.
demo-no-answer = El bot no ha respondido a tiempo.
demo-gone = Eso ya no está disponible.
demo-bad-name = El nombre debe tener entre 1 y { $most } caracteres imprimibles.
demo-name-taken = Ya hay alguien que se llama { $name }.
demo-unknown-command = Ese comando no existe. Escribe / para verlos todos.
demo-unknown-option = Este comando no admite «{ $text }».
demo-missing-option = Falta indicar «{ $option }».
demo-bad-choice = En «{ $option }», elige entre: { $choices }.
demo-bad-number = En «{ $option }», escribe un número entre { $least } y { $most }.
