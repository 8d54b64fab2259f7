"""`monos` in an editable install: the checkout's `bot/`, with its `render/` as `monos.render`.

A wheel holds the real package under this name, and leaves this file out.
"""

from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parents[3]
_SOURCE = _CHECKOUT / "bot" / "__init__.py"

# The checkout comes first, so that its `render/` is found before `bot/render.py`.
__path__ = [str(_CHECKOUT), str(_SOURCE.parent)]

exec(compile(_SOURCE.read_bytes(), _SOURCE, "exec"))
