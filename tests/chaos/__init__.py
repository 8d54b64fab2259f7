"""Seeded games with faults and restarts at random: `python -m tests.chaos 1000`."""
