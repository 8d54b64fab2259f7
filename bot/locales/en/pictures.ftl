## Words in the picture. Keep them short.

picture-pose = POSE
picture-colour = COLOUR
picture-ready = Get ready!
picture-hidden = Not on the table
picture-pile-top = On top of the pile
picture-centre = In the centre
picture-stolen = Stolen!
picture-protected = Protected!
picture-missed = Nobody got it
picture-void = Void round
picture-paused = Paused
picture-over = Game over
practice-caption =
    { $target ->
        [pile] Not on the table
       *[other] It was card { $target }
    }
recap-title = { $name } wins!
recap-race = Cards over { $count } rounds
review-title = { $right } of { $flips } right · { $score }
review-wrong = { $time } +5
figure-wins = Games won
figure-accuracy = Accuracy
figure-median = Median slap
figure-fastest = Fastest slap
figure-best = Best daily challenge
figure-streak = Daily streak
card-trend =
    { $count ->
        [0] No slaps to chart yet
        [1] Median slap in one game: no trend yet
       *[other] Median slap in each of the last { $count } games
    }

## The picture's alt text. Programs read the English, so its form is fixed.

alt-grey = Grey monkey: { $pose }.
alt-next = Next to flip: { $name }.
alt-pile = Pile: { $card }.
alt-holding = { $who }: { $cards }.
alt-none = none
alt-board = The cards on the table, as listed with the picture above.

## Names

# Words that no player may go by, besides "Centre", "Pile", the cards and the alt text's own.
reserved-names = Nobody, Monos, Center

## How to play

rules =
    On your turn, press **Flip**. Then everyone races to slap the card with the grey monkey's **pose** and the pile's **colour**: press its button, or tap its letter's reaction. If it is not on the table, slap the **pile** ✋.
    The first right slap wins a card. Slap someone else's to **steal** it, or your own to **protect** it and win the grey card.
    You get one slap a round, and a wrong one costs you a card.
    Slapping before you could have seen the card is a **false start**: it costs no card, but your slaps are ignored until 2 s after the flip.
    -# 8 cards win with three players, 7 with four, 6 with five, 5 with six.
rules-alt = The grey monkey's pose plus the colour of the pile's top card make the wanted card. If it is on the table, slap it. If not, slap the pile.
lesson-title = Find the monkey!
lesson-pose = This pose
lesson-colour = This colour
lesson-wanted = Wanted card
lesson-on_table = On the table?
lesson-slap_card = Slap it!
lesson-not_on_table = Not there?
lesson-slap_pile = Slap the pile!
lesson-footer = First right slap wins a card. A wrong slap loses one.
