## Records

stats-none = { $name } hasn't finished a game in this server yet.
stats =
    {"### "}🐒 { $name }
    🏆 **{ $wins }** in { $games ->
        [one] 1 game
       *[other] { $games } games
    }
    🎯 Accuracy: **{ $accuracy }**
    😈 Steals: **{ $steals }** · 🛡️ Protections: **{ $protections }**
    ⚡ Median slap: **{ $median }** · Fastest: **{ $fastest }**
percent = { $percent }%
top-title = Top bananas
top-none = Nobody is on the leaderboard yet. It counts finished games with two or more people.
top-line =
    { $place } **{ $name }** · { $wins } in { $games ->
        [one] 1 game
       *[other] { $games } games
    } · 🎯 { $accuracy } · ⚡ { $fastest }
forget-question = This takes you out of any game and deletes your records in **every** server. It can't be undone.
forget-done = Done. I've forgotten you. 🙈
forget-almost = Your records are gone, but a game that is still going on elsewhere knows you. Ask again once it is over.
forget-kept = Nothing was deleted.
