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


def test_every_link_between_pages_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!http)(.+?)\)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.is_file(), link
            assert not anchor or anchor in anchors(target), link
