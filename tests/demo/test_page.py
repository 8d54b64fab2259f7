"""The page in Chromium, with the test playing the bot."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.display.emoji import REACTIONS, emoji_name
from bot.display.message import frame_of
from bot.display.wording import DisplayFeatures
from bot.game.cards import CARDS, LETTERS, Deck, Game
from bot.simulator import Upload
from bot.table.state import Options, Player, Round, Seat, Table
from render import emoji_png
from render.scene import FACES
from tests.demo.browser import PHONE, chromium, watched_tabs
from tests.demo.fake_bot import (
    PRIVATE,
    container,
    gallery,
    picture,
    privately,
    row,
    site_with_fake_bot,
    text,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module", scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def bot():
    async with site_with_fake_bot() as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def open_tab(browser):
    async with watched_tabs(browser) as open_tab:
        yield open_tab


async def pressed(bot):
    return (await bot.heard())["data"]["custom_id"]


async def test_markdown_is_drawn_and_names_stay_text(bot, open_tab):
    emoji = await bot.upload_emoji("monos_red_running_0123abcd", picture("red.png").data)
    table = await bot.post(container(text("The table")))
    name = r"\*\*x\*\* \<img src\=x\> \[a\]\(b\) \`c\` \\"
    lines = [
        "## Big",
        "### Smaller",
        f"**{name}** wins *now* with `A` {emoji}",
        r"\-\# <i>plain</i> [out](https://example.com)",
        f"-# [Go there](https://discord.com/channels/1/2/{table})",
        *["Filler"] * 40,
    ]
    await bot.post(text("\n".join(lines)))
    page = await open_tab(bot.url)

    message = page.locator("article .text").last
    await expect(message.locator(".heading, .subheading, strong, em, code, .subtext")).to_have_text(
        ["Big", "Smaller", "**x** <img src=x> [a](b) `c` \\", "now", "A", "Go there"]
    )
    await expect(message).to_contain_text("-# <i>plain</i> [out](https://example.com)")
    await expect(message.get_by_alt_text("red running", exact=True)).to_have_js_property(
        "naturalWidth", 110
    )
    await expect(page.locator(".container")).to_have_css("border-left-color", "rgb(255, 201, 60)")
    await message.get_by_role("link").click()
    await expect(page.get_by_text("The table", exact=True)).to_be_in_viewport()
    assert page.url == bot.url


async def test_an_edit_keeps_the_focus_the_buttons_place_and_the_old_picture(bot, open_tab):
    before = gallery("1.png", "Before"), row("flip", "slap:A")
    table = await bot.post(text("One line"), *before, files=[picture("1.png")])
    page = await open_tab(bot.url)
    flip, shown = page.get_by_role("button", name="flip"), page.locator(".picture")
    await flip.focus()
    place = await flip.bounding_box()
    held = asyncio.Queue()
    await page.route("**/2.png", held.put_nowait)

    after = gallery("2.png", "After"), row("flip", "slap:A", "slap:B", disabled=True)
    await bot.edit(table, text("Now\nthree\nlines"), *after, files=[picture("2.png", (220, 140))])
    await expect(flip).to_be_disabled()
    await expect(flip).to_be_focused()
    assert await flip.bounding_box() == place
    assert (await shown.get_attribute("src")).endswith("1.png")
    await (await held.get()).continue_()
    await expect(shown).to_have_js_property("naturalWidth", 220)


async def test_keys_press_the_buttons_but_not_while_typing(bot, open_tab):
    await bot.post(row("flip", "slap:pile", "slap:A"), row("slap:B", disabled=True))
    bot.channel.bot_started()
    page = await open_tab(bot.url)

    await page.get_by_role("button", name="slap:A").click()
    for key in ("Control+a", "Alt+a", "Shift+A", "b", "z", "Space", "Enter", "a", "/"):
        await page.keyboard.press(key)
    await page.keyboard.type("a a")
    await expect(page.locator("#command")).to_have_value("/a a")
    await page.keyboard.press("Escape")
    await page.keyboard.press("Enter")
    presses = [(await pressed(bot)).removeprefix("monos:") for _ in range(5)]
    assert presses == ["slap:A", "slap:pile", "flip", "slap:A", "flip"]


async def test_commands_are_given_by_tapping_or_typing_in_either_language(bot, open_tab):
    await bot.post(row("flip"))
    bot.channel.bot_started()
    page = await open_tab(bot.url, **PHONE, locale="es-MX")

    for label in ("Comandos", "/monos ventaja", "Ana", "0.5", "1.5", "Enviar"):
        await page.get_by_role("button", name=label).tap()
    sent = await bot.heard(answer={"type": 5, "data": {"flags": PRIVATE}})
    options = {each["name"]: each["value"] for each in sent["data"]["options"][0]["options"]}
    assert options == {"player": sent["member"]["user"]["id"], "seconds": 1.5}
    reply = page.locator("article.private")
    await expect(reply).to_contain_text("Monos está pensando")
    original = f"/webhooks/{bot.world.application_id}/{sent['token']}/messages/@original"
    await bot.call("PATCH", original, {"content": "Hecho"})
    await expect(reply.locator(".body")).to_have_text("HechoSolo lo ves tú · Descartar")
    await reply.get_by_role("button").tap()
    await expect(reply).to_have_count(0)

    await page.get_by_label("Idioma").select_option("English")
    box = page.get_by_placeholder("Type / for commands")
    await box.fill("/monos start monkeys:wild")
    await box.press("Enter")
    await expect(page.locator("#refusal")).to_contain_text("choose from: Easy, Very hard")
    await expect(box).to_have_value("/monos start monkeys:wild")
    await box.fill("/ru")
    await box.press("Enter")
    sent = await bot.heard(answer=privately("Rules"))
    assert (sent["data"]["options"][0]["name"], sent["locale"]) == ("rules", "en-US")


async def test_a_reaction_toggles_and_a_player_survives_a_reload(bot, open_tab):
    table = await bot.post(row("flip"))
    await bot.react(table, "🇦")
    bot.channel.bot_started()
    page = await open_tab(bot.url)
    await page.get_by_label("Playing as").fill("<b>Zoë</b>")
    await page.keyboard.press("Enter")
    reaction = page.locator(".reactions button")
    await reaction.click()
    await expect(reaction).to_have_text("A2")

    await page.reload()
    await expect(page.locator("#players li")).to_have_text(["<b>Zoë</b>"])
    await expect(reaction).to_have_attribute("aria-pressed", "true")
    await reaction.click()
    await expect(reaction).to_have_text("A1")

    bot.world.delete_message(bot.channel.id, int(table))
    await expect(page.locator("article")).to_have_count(0)
    bot.channel.bot_stopped()
    await expect(page.locator("#stopped")).to_contain_text("The bot has stopped")


async def post_a_round(bot, cards, language):
    """The bot's own message, for four players and that many face-up cards."""
    game = Game(
        Deck.BALANCED,
        pile=CARDS[cards + 1 :],
        grey_stack=(CARDS[cards],),
        centre=CARDS[16:cards],
        tableaux=tuple(CARDS[first:16:4] for first in range(4)),
        backs=tuple(card.pose for card in CARDS),
        labels=dict(zip(LETTERS, CARDS[:cards], strict=False)),
    )
    seats = tuple(Seat(Player(n, name)) for n, name in enumerate(("Ana", "Bo", "Cy", "Dee"), 1))
    table = Table(Options(language=language), 1, seats, Round(False, frozenset(), (), (), ()), game)
    emoji = {face: await bot.upload_emoji(emoji_name(face), emoji_png(face)) for face in FACES}
    view, [file] = frame_of(table, DisplayFeatures(emoji))
    message = await bot.post(*view.to_components(), files=[Upload(file.filename, file.fp.read())])
    for reaction in list(REACTIONS.values())[: min(cards + 2, 20)]:
        await bot.react(message, reaction)


@pytest.mark.parametrize("language", ["en", "es"])
async def test_seventeen_cards_fit_a_phone_without_scrolling(bot, open_tab, language):
    await post_a_round(bot, 17, language)
    # A narrow window on a desktop is the tighter case: it shows the keys' hint too.
    for device in (PHONE, {"viewport": PHONE["viewport"]}):
        page = await open_tab(bot.url, **device, locale=language)
        await expect(page.locator(".buttons .emoji").last).not_to_have_js_property(
            "naturalWidth", 0
        )
        await page.evaluate("document.fonts.ready")
        needed = page.locator(".picture, .picture + .text, .buttons button")
        await expect(needed).to_have_count(2 + 19)
        boxes = await needed.evaluate_all("all => all.map(each => each.getBoundingClientRect())")
        window = await page.locator("#scroller").bounding_box()
        assert min(box["top"] for box in boxes) >= window["y"]
        assert max(box["bottom"] for box in boxes) <= window["y"] + window["height"] <= 660
        assert max(box["right"] for box in boxes) <= 390
        assert boxes[0]["width"] >= 340
