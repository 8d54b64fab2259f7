## Words in the picture. Keep them short.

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
practice-caption =
    { $target ->
        [pile] No estaba en la mesa
       *[other] Era la carta { $target }
    }
recap-title = ¡Gana { $name }!
recap-race = Cartas en { $count } rondas
review-title = { $right } de { $flips } bien · { $score }
review-wrong = { $time } +5
figure-wins = Victorias
figure-accuracy = Aciertos
figure-median = Mediana
figure-fastest = Récord
figure-best = Mejor reto diario
figure-streak = Racha diaria
card-trend =
    { $count ->
        [0] Aún no hay manotazos que mostrar
        [1] Mediana de una partida: aún no hay tendencia
       *[other] Mediana de cada una de las últimas { $count } partidas
    }

## The picture's alt text. Programs read the English, so its form is fixed.

alt-grey = Mono gris: { $pose }.
alt-next = Le toca voltear: { $name }.
alt-pile = Mazo: { $card }.
alt-holding = { $who }: { $cards }.
alt-none = ninguna
alt-board = Las cartas de la mesa, descritas en la imagen de arriba.

## Names

# Words that no player may go by, besides "Centre", "Pile", the cards and the alt text's own.
reserved-names = Nadie, Monos

## How to play

rules =
    En tu turno, pulsa **Voltear**. Entonces hay que cazar la carta con la **postura** del mono gris y el **color** del mazo: pulsa su botón o toca la reacción con su letra. Si no está en la mesa, manotazo al **mazo** ✋.
    El primer acierto gana una carta. Si es de otra persona, se la **robas**; si es tuya, la **proteges** y te llevas la gris.
    Tienes un manotazo por ronda, y fallar te cuesta una carta.
    Un manotazo antes de haber podido ver la carta es una **salida en falso**: no cuesta cartas, pero tus manotazos no valen hasta 2 s después de voltear.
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
