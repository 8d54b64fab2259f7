## Private replies

table-link = [Go to the table]({ $url })
refusal-not_seated = You're not in this game. `/monos start` gets you a seat, if one is free.
refusal-already_seated = You already have a seat in this channel's game.
refusal-full = The table is full. Catch the next game!
refusal-no_monkey = There's no monkey to remove. A person leaves by pressing **Leave**.
refusal-cannot_stop = Only the host, or someone who can manage messages, can stop a game in play. You can `/monos leave` instead.
refusal-cannot_stop_others = This isn't your game. Ask its host, or someone who can manage messages, to stop it, or `/monos start` in another channel.
refusal-host_sets_options = Only the host, marked 👑, can change the options. Ask them, or `/monos start` your own game in another channel.
refusal-already_dealt = The cards are dealt, so the options are fixed. The host can change them in the rematch's lobby.
refusal-not_host = Only the host can give a head start. Ask them for one.
refusal-other_not_seated = That person is not in this game. They can take a seat with `/monos start`.
refusal-over = That table is no longer in play. `/monos start` gets you into a game.
reply-no-game = There's no game in this channel. `/monos start` begins one.
reply-seated = You're in!
reply-seated-soon = You're in! You take a monkey's seat when this round ends, or in the rematch if it is the last.
reply-options-set = The lobby now has your options.
reply-options-unused = Your options were not used.
reply-left = You've left the game.
reply-stopped = Game stopped.
reply-head-start = Done. { $name } has a head start of { $seconds } s from the next flip.
reply-not-your-rematch = Only its players can ask for a rematch. `/monos start` begins a new game.
reply-failed = Sorry, something went wrong. Please try again.
reply-no-records = I can't reach the records right now. Please try again later.
