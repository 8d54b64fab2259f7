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
