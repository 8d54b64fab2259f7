"""Draws a table: a Scene in, a PNG out."""
