"""Reads a world's log of requests."""

from bisect import bisect_left


def globally_limited(log):
    """The requests that count towards the global limit: all but those by an interaction's token."""
    return [entry for entry in log if not entry.path.startswith(("/interactions/", "/webhooks/"))]


def busiest(log, seconds=1):
    """The most requests that arrived in any stretch of that length."""
    times = sorted(entry.time for entry in log)
    return max((bisect_left(times, time + seconds) - n for n, time in enumerate(times)), default=0)
