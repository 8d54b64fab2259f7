import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


async def test_the_cog_test_in_the_docs_passes(table):
    page = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.+?)```", page, re.S)[1], names)
    (example,) = (value for name, value in names.items() if name.startswith("test_"))
    await example(table)
    assert table.screen.winner
