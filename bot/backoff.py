"""How long to wait before trying again."""


class Backoff:
    """Each wait is twice the last, from `first` up to `longest` seconds."""

    def __init__(self, first: float, longest: float) -> None:
        self._first = self._next = first
        self._longest = longest

    def next_wait(self) -> float:
        wait, self._next = self._next, min(2 * self._next, self._longest)
        return wait

    def reset(self) -> None:
        self._next = self._first
