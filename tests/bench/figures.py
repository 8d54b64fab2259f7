"""How a report's lines are worked out and worded."""

import math

MISSED, WRONG = "MISSED", "WRONG"


def percentile(values, share):
    """By nearest rank. With no values it is not a number, which meets no target."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.nan


def per(amount, count):
    return amount / count if count else math.nan


def spread(seconds):
    shares = {"p50": 0.5, "p99": 0.99, "max": 1}
    return ", ".join(f"{n} {1000 * percentile(seconds, s):.0f}" for n, s in shares.items()) + " ms"


def line(name, figure):
    return f"  {name:<30}{figure}"


def aim(name, figure, target, met, *, otherwise=MISSED):
    """A figure beside its target."""
    return line(name, f"{figure:<38} target {target}: {'met' if met else otherwise}")


def none(name, count):
    """A count of faults, which no slowness of the machine excuses."""
    return aim(name, str(count), "0", count == 0, otherwise=WRONG)
