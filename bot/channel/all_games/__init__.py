"""All the games of one process: which are open, their limits, and news from the gateway."""
