## Words in the picture. Keep them short.

picture-pose = POSE
picture-colour = FARBE
picture-ready = Achtung!
picture-hidden = Nicht auf dem Tisch
picture-pile-top = Oben auf dem Stapel
picture-centre = In der Mitte
picture-stolen = Geklaut!
picture-protected = Verteidigt!
picture-missed = Niemand lag richtig
picture-void = Runde ungültig
picture-paused = Pause
picture-over = Spiel vorbei
practice-caption =
    { $target ->
        [pile] Nicht auf dem Tisch
       *[other] Es war Karte { $target }
    }
recap-title = { $name } gewinnt!
recap-race = Karten in { $count } Runden
review-title = { $right } von { $flips } richtig · { $score }
review-wrong = { $time } +5
figure-wins = Siege
figure-accuracy = Trefferquote
figure-median = Median
figure-fastest = Bestzeit
figure-best = Beste Tages-Challenge
figure-streak = Serie
card-trend =
    { $count ->
        [0] Noch keine Schläge für eine Kurve
        [1] Median eines Spiels: noch kein Trend
       *[other] Median in jedem der letzten { $count } Spiele
    }

## The picture's alt text. Programs read the English, so its form is fixed.

alt-grey = Grauer Affe: { $pose }.
alt-next = Deckt als Nächstes auf: { $name }.
alt-pile = Stapel: { $card }.
alt-holding = { $who }: { $cards }.
alt-none = keine
alt-board = Die Karten auf dem Tisch, wie beim Bild darüber aufgezählt.

## Names

# Words that no player may go by, besides "Centre", "Pile", the cards and the alt text's own.
reserved-names = Niemand, Monos

## How to play

rules =
    Bist du dran, drück **Aufdecken**. Dann schlagen alle um die Wette auf die Karte mit der **Pose** des grauen Affen und der **Farbe** des Stapels: per Button oder mit der Reaktion ihres Buchstabens. Liegt sie nicht auf dem Tisch, schlag auf den **Stapel** ✋.
    Der erste Treffer gewinnt eine Karte. Eine fremde **klaust** du, deine eigene **verteidigst** du und bekommst die graue dazu.
    Du hast einen Schlag pro Runde, und ein falscher kostet dich eine Karte.
    Wer zuschlägt, bevor die Karte zu sehen war, macht einen **Fehlstart**: Das kostet keine Karte, aber deine Schläge zählen erst 2 s nach dem Aufdecken wieder.
    -# Zu dritt gewinnt man mit 8 Karten, zu viert mit 7, zu fünft mit 6, zu sechst mit 5.
rules-alt = Die Pose des grauen Affen und die Farbe der obersten Stapelkarte ergeben die gesuchte Karte. Liegt sie auf dem Tisch, schlag darauf. Wenn nicht, schlag auf den Stapel.
lesson-title = Finde den Affen!
lesson-pose = Diese Pose
lesson-colour = Diese Farbe
lesson-wanted = Gesucht
lesson-on_table = Auf dem Tisch?
lesson-slap_card = Schlag zu!
lesson-not_on_table = Nicht da?
lesson-slap_pile = Auf den Stapel!
lesson-footer = Der erste Treffer bringt eine Karte, ein Fehler kostet eine.
