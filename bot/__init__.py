"""Monos: a fast slapping card game about monkeys, as a Discord bot."""

__version__ = "0.2.0"
