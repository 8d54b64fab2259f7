"""Monos: a fast slapping card game about monkeys, as a Discord bot."""
