### The words of the page that `monos demo` serves.

# This language's name for itself.
demo-language-name = English
demo-language = Language

demo-tagline = Spot the monkey. Slap it first.
demo-about = This is the real bot in a make-believe channel. Nothing leaves your computer, and nothing is kept when the demo stops.
demo-welcome = Welcome to #monos
demo-intro = Play alone against the computer's monkeys, or open more tabs: each one is another player.
demo-starting = Waking the monkeys…
demo-bot-stopped = The bot has stopped. Look in the terminal to see why, then run “monos demo” again.
demo-closed = The demo has stopped. Run “monos demo” again to play some more.

demo-players = Players
demo-playing-as = Playing as
demo-new-player = Add a player in a new tab

demo-bot = bot
demo-reply-to = replying to { $name }
demo-thinking = Monos is thinking…
demo-private = Only you see this
demo-dismiss = Dismiss

demo-commands = Commands
demo-command-box = Type / for commands
demo-send = Send
demo-yes = yes
demo-no = no

## The hint: a key, then what it does.

demo-space = Space
demo-enter = Enter
demo-key-card = slap a card
demo-key-pile = the pile
demo-key-flip = flip or deal
demo-key-commands = commands

## Why something was not done.

demo-not-understood = The demo did not understand that. Try reloading the page.
demo-not-ready = The bot is not running just now.
demo-no-answer = The bot did not answer in time.
demo-gone = That is no longer there.
demo-bad-name = A name needs 1 to { $most } printable characters.
demo-name-taken = Someone here is already called { $name }.
demo-unknown-command = That is not a command. Type / to see them all.
demo-unknown-option = This command has no use for “{ $text }”.
demo-missing-option = This command needs “{ $option }”.
demo-bad-choice = For “{ $option }”, choose from: { $choices }.
demo-bad-number = For “{ $option }”, give a number from { $least } to { $most }.
