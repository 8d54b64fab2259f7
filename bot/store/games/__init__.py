"""Games in play, saved so that a restart can resume them."""
