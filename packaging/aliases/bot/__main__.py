"""`python -m bot`, version 0.1's name for `python -m monos`."""

from importlib import import_module

from ._find_monos import import_monos

import_module(f"{import_monos()}.__main__")
