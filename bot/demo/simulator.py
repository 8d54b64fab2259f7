"""A released name: tests imported `Fault` from here."""

from ..simulator import Fault

__all__ = ["Fault"]
