"""Find the `monos` package that was installed beside this folder."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

_OURS = Path(__file__).resolve().parents[1] / "monos" / "__init__.py"


def import_monos() -> str:
    """Import the package and return its name: `monos`, or `_monos` if the host has a `monos.py`."""
    found = find_spec("monos")
    if found and found.origin and Path(found.origin).resolve() == _OURS:
        return import_module("monos").__name__
    spec = spec_from_file_location("_monos", _OURS)
    assert spec is not None
    assert spec.loader is not None
    if spec.name not in sys.modules:
        sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
    return spec.name
