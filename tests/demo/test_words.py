import re
from pathlib import Path

import pytest

import bot.demo
from bot.demo.words import best_words, languages

DEMO = Path(bot.demo.__file__).parent
LOCALES = DEMO.parent / "locales"


def test_every_language_of_the_bot_has_words_for_the_page():
    assert set(languages()) == {each.parent.name for each in LOCALES.glob("*/*.ftl")}


@pytest.mark.parametrize("language", languages())
def test_no_message_is_missing_or_unused(language):
    sources = [*DEMO.glob("*.py"), *(DEMO / "page").iterdir()]
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    assert set(languages()[language].all) == set(re.findall(r'"(demo-[a-z-]+)"', code))


@pytest.mark.parametrize("language", languages())
def test_a_translation_uses_the_same_variables_as_english(language):
    def variables(language):
        source = (LOCALES / language / "demo.ftl").read_text(encoding="utf-8")
        entries = re.findall(r"^(demo-\S+) =(.*(?:\n .*)*)", source, re.MULTILINE)
        return {key: set(re.findall(r"\$(\w+)", text)) for key, text in entries}

    assert variables("en")["demo-name-taken"] == {"name"}
    assert variables(language) == variables("en")


@pytest.mark.parametrize(
    ("browser", "locale"),
    [
        (["es-419", "en"], "es-ES"),
        (["tlh", "es"], "es-ES"),
        (["en-GB", "es"], "en-US"),
        (["tlh"], "en-US"),
        (["", "../es"], "en-US"),
    ],
)
def test_the_browser_chooses_the_language(browser, locale):
    assert best_words(browser).locale == locale
