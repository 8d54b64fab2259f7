import asyncio

from bot.delivery import emoji
from bot.simulator import Fault
from render import Face, emoji_png
from tests.cog.server import CogServer
from tests.cog.table import ana, bo, cy


async def test_buttons_and_the_question_show_the_cards_as_emoji(table):
    screen = await table.flip()
    for letter, card in screen.cards.items():
        button = screen.buttons[f"monos:slap:{letter}"]
        colour, pose = card.split()
        assert button["label"] == letter
        assert table.world.emoji_image(int(button["emoji"]["id"])) == emoji_png(Face(pose, colour))
    question = screen.text.splitlines()[-1]
    assert f"<:monos_grey_{screen.facts['Grey monkey']}_" in question
    assert f"<:monos_{screen.facts['Pile'].replace(' ', '_')}_" in question


async def test_emoji_are_uploaded_once_and_again_only_when_their_art_changes(server, monkeypatch):
    changed = Face("running", "red")
    for expected in (42, 43):
        await server.stop()
        await server.start()
        await asyncio.sleep(5)
        assert len(server.requests("POST", "/emojis")) == expected
        assert len(server.world.emoji()) == 42
        monkeypatch.setattr(emoji, "emoji_png", lambda f: emoji_png(f) + b"new" * (f == changed))


async def test_when_uploads_fail_letters_and_names_do_the_job(tmp_path):
    server = CogServer(tmp_path)
    server.world.fail("POST */emojis", Fault(status=403, code=50013), times=None)
    await server.start()
    try:
        table = await server.table().deal(ana, bo, cy)
        screen = await table.flip()
        assert screen.buttons["monos:slap:A"]["label"] == f"A {screen.cards['A']}"
        assert f"Grey: **{screen.facts['Grey monkey']}**" in screen.text
        await table.click(bo, table.answer)
        await table.result()
        assert (await table.play_out(bo)).champion == bo
        assert len(server.requests("POST", "/emojis")) == 1
    finally:
        await server.stop()


async def test_a_table_goes_on_without_emoji_when_discord_rejects_one(table):
    table.world.fault = lambda request: (
        Fault(status=400, code=50035) if "monos_" in str(request.body) else None
    )
    await table.until(lambda screen: screen.buttons["monos:slap:A"]["label"] != "A")
    assert (await table.play_out(bo)).champion == bo


async def test_emoji_that_arrive_in_play_change_the_buttons_at_a_result_never_at_a_flip(tmp_path):
    server = CogServer(tmp_path)
    server.world.fail("POST */emojis", Fault(before=8))
    await server.start()
    try:
        table = await server.table().deal(ana, bo, cy)
        await asyncio.sleep(15)
        assert len(server.world.emoji()) == 42
        assert "emoji" not in (await table.flip()).buttons["monos:slap:A"]
        assert "emoji" in (await table.result()).buttons["monos:slap:A"]
    finally:
        await server.stop()


async def test_an_upload_that_waits_out_a_long_429_is_not_sent_twice(tmp_path):
    server = CogServer(tmp_path)
    server.world.fail("POST */emojis", Fault(status=429, retry_after=30))
    await server.start()
    try:
        await asyncio.sleep(60)
        assert len(server.world.emoji()) == 42
    finally:
        await server.stop()


async def test_a_hosts_own_emoji_are_never_deleted(server):
    image = emoji_png(Face("running", "red"))
    for name in ("monos_logo", "monos_red_running", "monos_red_running_0123abcd"):
        await server.bot.create_application_emoji(name=name, image=image)
    await server.stop()
    await server.start()
    await asyncio.sleep(5)
    assert {"monos_logo", "monos_red_running"} <= server.world.emoji().keys()
    assert len(server.world.emoji()) == 44
