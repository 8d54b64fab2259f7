"""Turns a table into what players see: words, buttons and a Scene."""
