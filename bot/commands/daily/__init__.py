"""`/monos daily` and its buttons."""

from .handler import Daily

__all__ = ["Daily"]
