"""One channel's game. `ChannelGame` builds the parts, and runs them.

`LiveTable` holds the state and its timer, `Writer` decides what to show and when, and `Reactions`
keeps the bot's reactions on the message.
"""
