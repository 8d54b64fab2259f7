import re
from pathlib import Path

import pytest

import bot.demo
from bot.demo.languages import best_language, discord_locale
from bot.display.words import LANGUAGES, message_ids

DEMO = Path(bot.demo.__file__).parent
LOCALES = DEMO.parent / "locales"


def variables(language):
    source = (LOCALES / language / "demo.ftl").read_text(encoding="utf-8")
    entries = re.findall(r"^(demo-\S+) =(.*(?:\n .*)*)", source, re.MULTILINE)
    return {key: set(re.findall(r"\$(\w+)", text)) for key, text in entries}


def test_no_message_is_missing_or_unused():
    sources = [*DEMO.glob("*.py"), *(DEMO / "page").iterdir()]
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    assert {name.replace("-chat-", "-page-") for name in message_ids("demo-")} == set(
        re.findall(r'"(demo-[a-z-]+[a-z])"', code)
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_has_the_same_messages_and_variables_as_english(language):
    assert variables("en")["demo-name-taken"] == {"name"}
    assert variables(language) == variables("en")


@pytest.mark.parametrize(
    ("browser", "locale"),
    [
        (["es-419", "en"], "es-ES"),
        (["tlh", "es"], "es-ES"),
        (["en-GB", "es"], "en-US"),
        (["pt-PT", "en"], "pt-BR"),
        (["de-AT"], "de"),
        (["tlh"], "en-US"),
        (["", "../es"], "en-US"),
    ],
)
def test_the_browser_chooses_the_language(browser, locale):
    assert discord_locale(best_language(browser)) == locale
