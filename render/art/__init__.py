"""The drawing code. It is slow and in full colour; `render.build` stores what it draws."""
