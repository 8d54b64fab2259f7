"""UTC days, counted from 1970. Every stamp is Discord's, in Unix milliseconds."""

DAY = 24 * 60 * 60 * 1000
LATE_START = 15 * 60 * 1000
"""How long after midnight Go still works on a message from the day before."""


def day_of(stamp: int) -> int:
    return stamp // DAY


def start_of(day: int) -> int:
    return day * DAY


def can_begin(day: int, stamp: int) -> bool:
    return stamp < start_of(day + 1) + LATE_START


def can_continue(day: int, stamp: int) -> bool:
    return day_of(stamp) <= day + 1
