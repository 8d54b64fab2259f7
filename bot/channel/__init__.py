"""Games in their channels: time, saving, and getting each frame onto the screen.

`GameRegistry` holds a `ChannelGame` for each channel, and that builds and runs the parts:

- `LiveTable` holds the state, and applies events and deadlines to it.
- `TableWriter` decides what to show and when. `FrameSender` makes each try, in the way that
  `Fallback` chooses.
- `TableMessage` is the message itself, `Poster` posts a new one, and `Reactions` are those on it.
- `Access` knows what the bot may do in the channel.
"""
