language-name = English

## Cards and players

pose-cheering = cheering
pose-handstand = handstand
pose-banana = banana
pose-hanging = hanging
pose-running = running
pose-sleeping = sleeping
colour-red = red
colour-yellow = yellow
colour-green = green
colour-sky = sky
colour-blue = blue
colour-pink = pink
card = { $colour } { $pose }
pile = Pile
centre = Centre
player = Player { $number }
host = host
list = { $others } and { $last }
cards =
    { $count ->
        [one] 1 card
       *[other] { $count } cards
    }
wins =
    { $count ->
        [one] 1 win
       *[other] { $count } wins
    }
seconds = { NUMBER($seconds, minimumFractionDigits: 2, maximumFractionDigits: 2) } s
seconds-exact = { NUMBER($seconds, minimumFractionDigits: 3, maximumFractionDigits: 3) } s
head-start = +{ $seconds } s
with-head-start = ({ $time } head start)

## The lobby

lobby-rule =
    Slap the card with the **grey monkey's pose** and the **pile's colour**.
    Not on the table? **Slap the pile!**
lobby-hint =
    { $seated ->
        [1] Friends can **Join**, or **Deal** now to take on two computer monkeys.
        [2] Friends can **Join**, or **Deal** now and a computer monkey makes three.
       *[other] { $seated } of { $most } seats taken. **Deal** when everyone is here.
    }
lobby-head-start = { $time } head start
deck-balanced = Balanced deck
deck-shuffled = Shuffled deck
monkeys-easy = Easy monkeys
monkeys-normal = Normal monkeys
monkeys-hard = Hard monkeys
with-reactions = Buttons or reactions
without-reactions = Buttons only

## Buttons

button-join = Join
button-leave = Leave
button-add-monkey = Add monkey
button-remove-monkey = Remove monkey
button-rules = How to play
button-deal = Deal
button-flip = Flip
button-rematch = Rematch
button-forget = Forget me
button-keep = Keep my records

## The table. A question must fit on one line of a phone.

first-round = Paws ready! The first to hold **{ $goal } cards** wins.
question-flip = 🔄 **{ $name }** flips next.
question-paused = ⏸️ Paused. Any player's **Flip** resumes.
question-emoji = **Slap!** Pose of { $grey } + colour of { $pile }
question-names = Grey: **{ $grey }** · Pile: **{ $pile }**
overflow = -# More letters to slap:
notice-missing =
    { $count ->
        [one] I lack the { $names } permission here.
       *[other] I lack the { $names } permissions here.
    }
notice-buttons-only = I can't set out the reactions, so slap with the buttons.
permission-view_channel = View Channel
permission-send_messages = Send Messages
permission-send_messages_in_threads = Send Messages in Threads
permission-attach_files = Attach Files
permission-read_message_history = Read Message History
permission-add_reactions = Add Reactions

## A round's result

why-hidden = **{ $card }** was not on the table, so the pile was right.
why-pile_top = **{ $card }** was on top of the pile.
why-centre = **{ $card }** was card **{ $letter }**, in the centre.
why-tableau = **{ $card }** was { $owner }'s card **{ $letter }**.
prize-won = 🍌 **{ $name }** won it!
prize-grey = 🍌 **{ $name }** won the grey card!
prize-stolen = 😈 **{ $name }** stole it!
prize-protected = 🛡️ **{ $name }** protected it and won the grey card!
prize-nobody = 🙈 Nobody got it.
penalty-lost =
    { $count ->
        [one] { $names } missed and lost a card.
       *[other] { $names } missed and each lost a card.
    }
penalty-none = { $names } missed, with no card to lose.
penalty-early =
    { $count ->
        [one] False start by { $names }!
       *[other] False starts by { $names }!
    }
result-void = 🙉 That round was interrupted, so it is void. No card was won or lost.

## The end

ending-won = 🏆 { $name } wins!
ending-stopped = 🛑 The game was stopped.
ending-deserted = 🙈 Everyone left, so the game is over.
ending-expired = 💤 Nobody came back, so the monkeys went to bed.
ending-deleted = 🙊 The table kept being deleted, so the game is over.
ending-unreachable = 🙊 I couldn't show the table, so the game is over.
ending-crashed = 🍌 Sorry, I slipped on a banana skin and had to end this game.
play-again = `/monos start` begins a new one.
fastest-slap = ⚡ Fastest slap: **{ $name }**, { $time }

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

## The picture's alt text. Programs read the English, so its form is fixed.

alt-grey = Grey monkey: { $pose }.
alt-next = Next to flip: { $name }.
alt-pile = Pile: { $card }.
alt-holding = { $who }: { $cards }.
alt-none = none

## How to play

rules =
    On your turn, press **Flip**. Then everyone races to slap the card with the grey monkey's **pose** and the pile's **colour**: press its button, or tap its letter's reaction. If it is not on the table, slap the **pile** ✋.
    The first right slap wins a card. Slap someone else's to **steal** it, or your own to **protect** it and win the grey card.
    You get one slap a round, and a wrong one costs you a card.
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

## Private replies

table-link = [Go to the table]({ $url })
refusal-not_seated = You're not in this game. `/monos start` gets you a seat, if one is free.
refusal-already_seated = You already have a seat in this channel's game.
refusal-full = The table is full. Catch the next game!
refusal-no_monkey = There's no monkey to remove.
refusal-cannot_stop = Only the host, or someone who can manage messages, can stop a game in play. You can `/monos leave` instead.
refusal-not_host = Only the host can give a head start.
refusal-other_not_seated = That person is not in this game.
refusal-over = That table is no longer in play. `/monos start` gets you into a game.
reply-no-game = There's no game in this channel. `/monos start` begins one.
reply-busy = The monkeys are busy with other games. Try again soon!
reply-seated = You're in!
reply-seated-soon = You're in! You take a monkey's seat when this round ends.
reply-left = You've left the game.
reply-stopped = Game stopped.
reply-moving = The table is on its way down.
reply-moving-soon = The table comes down when this round ends.
reply-head-start = Done. { $name } has a head start of { $seconds } s from the next flip.
reply-not-your-rematch = Only its players can ask for a rematch. `/monos start` begins a new game.
reply-failed = Sorry, something went wrong. Please try again.
reply-no-records = I can't reach the records right now. Please try again later.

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

## Commands. A name is lower case with no spaces; a description has 100 characters at most.

command-monos-description = A fast slapping card game about monkeys
command-start = start
command-start-description = Start a game in this channel, or join the one that is here
command-stop = stop
command-stop-description = Stop this channel's game
command-leave = leave
command-leave-description = Leave the game; a computer monkey takes your seat
command-table = table
command-table-description = Post the table again at the bottom of the channel
command-headstart = headstart
command-headstart-description = Give a slower or far-away player a head start
command-rules = rules
command-rules-description = Learn to play from one picture
command-stats = stats
command-stats-description = Show a player's record in this server
command-top = top
command-top-description = Show this server's leaderboard
command-forget = forget
command-forget-description = Delete everything that is stored about you
option-deck = deck
option-deck-description = Balanced (the default) stops blind pile-slapping from paying; shuffled is like real cards
option-monkeys = monkeys
option-monkeys-description = How good the computer monkeys are (default: easy)
option-reactions = reactions
option-reactions-description = Allow slapping by reaction as well as by button (default: yes)
option-language = language
option-language-description = The table's language (default: yours)
option-player = player
option-player-description = Which player
option-seconds = seconds
option-seconds-description = From 0 to 2
choice-balanced = balanced
choice-shuffled = shuffled
choice-easy = easy
choice-normal = normal
choice-hard = hard
