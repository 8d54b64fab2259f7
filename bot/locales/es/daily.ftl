## Antes de empezar

daily-title = Reto diario · { $date }
daily-rule = Diez rondas contra el reloj: dale a la carta con la **postura** del mono gris y el **color** del mazo, o al **mazo** ✋ si no está.
daily-terms = Un intento al día. Cada fallo suma 5 s, y gana el total más bajo.
daily-continue = Ibas por la ronda { $number }. Una ronda que viste y dejaste cuenta 20 s.
daily-ready =
    🔍 Mira las cartas todo lo que quieras.
    ⏱️ **¡Vamos!** pone en marcha el reloj.
daily-button-go = ¡Vamos!

## La línea de cada ronda. Debe caber en una línea de móvil y conservar la forma «3/10».

daily-flip = Ronda { $number }/{ $flips }
daily-first = ⏱️ El reloj ya corre
daily-right = ✅ { $time }
daily-wrong = ❌ { $time } + 5 s
daily-left = 💤 { $time }

## El final

daily-part = { NUMBER($seconds, minimumFractionDigits: 3, maximumFractionDigits: 3) }
daily-legend = 🟩 menos de 3 s · 🟨 más lenta · 🟥 fallo, con 5 s sumados
daily-streak =
    🔥 Racha: { $count ->
        [one] 1 día
       *[other] { $count } días
    }
daily-place = 🏅 Puesto { $place } de { $finishers } aquí
daily-next = El próximo reto se abre { $when }.
daily-next-is-open = Ya hay un reto nuevo: `/monos diario`.
daily-button-share = Compartir
daily-button-shared = Compartido
daily-share = 🐒 **{ $name }** terminó el reto diario en **{ $score }**
daily-invitation = { $date } · Te toca: `/monos diario`

## La clasificación del día

daily-top-title = Los mejores tiempos de hoy · { $date }
daily-top-none = Nadie ha terminado aún el reto de hoy. Empieza el tuyo con `/monos diario`.

## Respuestas privadas

daily-busy = Ahora mismo hay mucha gente jugando el reto diario. Inténtalo de nuevo en un minuto: esperar no te cuesta nada.
daily-elsewhere = Tienes una ronda abierta en otro reto diario. Termínalo, o inténtalo de nuevo en 20 segundos.
daily-unavailable = Ahora no puedo consultar los datos del reto diario. Inténtalo más tarde con `/monos diario`.
daily-not-shown = Discord no lo mostró a tiempo. Pulsa otra vez, o sigue con `/monos diario`.
daily-closed = El reto de ese día ya se cerró. Con `/monos diario` abres el de hoy.
daily-erased = Ese resultado ya no está guardado. Con `/monos diario` abres el reto de hoy.
daily-share-failed = Discord no dejó publicar aquí tu resultado. Pulsa **Compartir** otra vez, o usa `/monos diario` en otro canal.
