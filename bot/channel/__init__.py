"""Games in play: one task each, with its timer, its saving, its one writer and its reactions."""
