from .access import NEEDED

__all__ = ["NEEDED"]
