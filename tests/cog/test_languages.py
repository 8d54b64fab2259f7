import re

import pytest

from tests.cog.table import ana, bo, whispered


@pytest.mark.parametrize(
    ("locale", "options", "word"),
    [
        ("es-ES", {}, "Manotazo"),
        ("es-419", {}, "Manotazo"),
        ("ja", {}, "Slap"),
        ("es-ES", {"language": "en"}, "Slap"),
        ("en-GB", {"language": "es"}, "Manotazo"),
    ],
)
async def test_the_table_speaks_the_option_or_else_the_starters_language(
    channel, locale, options, word
):
    channel.server.person(ana, locale=locale)
    await channel.command(ana, "start", **options)
    assert word in channel.screen.text


async def test_private_replies_speak_the_readers_language(table):
    table.server.person("Paz", locale="es-419")
    assert "No estás en esta partida" in whispered(await table.press("Paz", "flip"))
    assert "manotazo al **mazo**" in whispered(await table.command("Paz", "rules"))
    assert "slap the **pile**" in whispered(await table.command(bo, "rules"))


async def test_a_spanish_table_is_spanish_in_its_text_buttons_and_alt_text(channel):
    table = await channel.deal(ana, language="es", monkeys="hard")
    await table.press(ana, "flip")
    screen = await table.until(lambda screen: screen.in_round)
    assert re.fullmatch(r"Mono gris: .+\. Mazo: .+\. Ana: A .+\. Centro: ninguna\.", screen.alt)
    assert [button["label"] for button in screen.buttons.values()][:2] == ["Voltear: Kiki", "Mazo"]
    assert re.search(r"📸 [✓✗] \w+ \d,\d\d+ s", (await table.result()).text)


async def test_every_command_option_and_choice_has_a_spanish_form_that_discord_accepts(server):
    (root,) = server.world.commands()
    names = (
        "start stop leave table headstart rules stats top forget daily reset check kick settings"
    )
    assert {command["name"] for command in root["options"]} == set(names.split())
    options = [option for command in root["options"] for option in command.get("options", [])]
    for node in (*root["options"], *options):
        for locale in ("es-ES", "es-419"):
            assert re.fullmatch(r"[a-záéíóúñ]{1,32}", node["name_localizations"][locale])
            assert 0 < len(node["description_localizations"][locale]) <= 100
        assert len(node["description"]) <= 100
    deck = next(option for option in options if option["name"] == "deck")
    assert deck["choices"][0]["name_localizations"]["es-ES"] == "equilibrada"
