"""The fixtures with a host's bot, which has its own database, commands and listeners."""

import asyncio
import socket
import sys
import threading
from pathlib import Path

import discord
import pytest
from discord.ext import commands

from bot.cog import Monos

HOSTS_DATABASE = Path("hosts.db")


class Picky(Monos):
    async def can_play(self, interaction):
        return interaction.user.display_name != "Di"


class HostView(discord.ui.View):
    @discord.ui.button(label="Ring", custom_id="doorbell")
    async def ring(self, interaction, _):
        await interaction.response.send_message("ding dong", ephemeral=True)


class Host(commands.Bot):
    """It never syncs its commands."""

    def __init__(self):
        super().__init__("!", intents=discord.Intents.all())
        self.winners = []

        @self.hybrid_command()
        async def door(context):
            await context.defer()
            await asyncio.sleep(10)
            await context.send("Hello", view=HostView())

    async def setup_hook(self):
        await self.add_cog(Picky(self, database_url=f"sqlite:///{HOSTS_DATABASE}"))

    async def on_monos_game_end(self, result):
        await asyncio.sleep(30)
        guild = self.get_guild(result.guild_id)
        if role := discord.utils.get(guild.roles, name="Champion"):
            await guild.get_member(result.winner_id).add_roles(role)
        self.winners.append(result.winner_id)


@pytest.fixture
def monos_bot():
    return Host()


async def test_playing_out_waits_for_the_hosts_listener(monos_bot, monos_table):
    world, guild = monos_table.world, monos_table.server.guild
    world.add_role(guild, "Champion")
    await monos_table.play_out("Cy")
    assert monos_bot.winners == [monos_table.user_id("Cy")]
    assert world.roles_of(guild, monos_table.user_id("Cy")) == ["Champion"]


async def test_the_hosts_commands_and_buttons_work_beside_a_game(monos_table):
    table = monos_table.screen.id
    door = await monos_table.command("Ana", "/door")
    assert door.text == "Hello"
    rung = await monos_table.press("Bo", "doorbell", on=int(door.reply["id"]))
    assert (rung.text, rung.private) == ("ding dong", True)
    assert monos_table.screen.id == table


async def test_the_hosts_database_is_not_opened_even_after_a_restart(monos_bot, monos_table):
    await monos_table.restart()
    assert monos_table.server.bot is not monos_bot
    assert monos_table.screen.is_paused
    assert list(Path().iterdir()) == []  # noqa: ASYNC240


async def test_a_command_may_wait_for_a_real_socket(monos_bot, monos_channel):
    ours, theirs = socket.socketpair()
    ours.setblocking(False)

    @monos_bot.tree.command()
    async def points(interaction):
        threading.Timer(0.05, theirs.send, [b"7"]).start()
        answer = await asyncio.get_running_loop().sock_recv(ours, 1)
        await interaction.response.send_message(answer.decode())

    with ours, theirs:
        await monos_bot.tree.sync()
        assert (await monos_channel.command("Ana", "/points")).text == "7"


class TestLoadedByTheFixture:
    @pytest.fixture
    async def monos_bot(self, monkeypatch):
        monkeypatch.setenv("MONOS_DATABASE_URL", f"sqlite:///{HOSTS_DATABASE}")
        bot = commands.Bot("!", intents=discord.Intents.default())
        await bot.load_extension("bot.cog")
        return bot

    async def test_it_is_isolated_too_and_its_modules_survive(self, monos_bot, monos_table):
        await monos_bot.reload_extension("bot.cog")
        await monos_table.until(lambda screen: screen.is_paused)
        assert not HOSTS_DATABASE.exists()  # noqa: ASYNC240
        with pytest.raises(TypeError, match="pass restart"):
            await monos_table.restart()
        await monos_table.server.stop()
        assert "bot.cog" in sys.modules


async def test_an_embeds_words_are_part_of_the_text(monos_bot, monos_channel):
    @monos_bot.tree.command()
    async def card(interaction):
        embed = discord.Embed(title="A", description="B").add_field(name="C", value="D")
        await interaction.response.send_message(embed=embed.set_footer(text="E"))

    await monos_bot.tree.sync()
    assert (await monos_channel.command("Ana", "/card")).text.split() == list("ABCDE")


async def test_someone_who_is_already_known_can_be_changed(monos_channel):
    ana = monos_channel.user_id("Ana", manager=True, roles=["VIP"])
    assert "everyone's" in (await monos_channel.command("Ana", "reset")).text
    monos_channel.user_id("Ana", locale="es-ES", roles=["Fan"])
    assert "Borrar" in str((await monos_channel.command("Ana", "reset")).reply)
    assert monos_channel.world.roles_of(monos_channel.server.guild, ana) == ["Manager", "Fan"]
    monos_channel.user_id("Ana", manager=False)
    assert "Gestionar servidor" in (await monos_channel.command("Ana", "reset")).text


async def test_a_thread_and_a_second_channel_have_games_of_their_own(monos_table):
    for other in (monos_table.add_thread(), monos_table.server.add_channel()):
        assert (await other.open("Bo")).id != monos_table.screen.id


async def test_next_week_comes(monos_channel):
    await monos_channel.skip(days=7)
    assert "2026-01-08" in (await monos_channel.daily("Ana")).screen.text


@pytest.mark.parametrize("monos_sync", [False])
async def test_a_command_that_the_bot_never_synced_can_be_left_out(monos_channel):
    with pytest.raises(ValueError, match="has not registered /door"):
        await monos_channel.command("Ana", "/door")


async def test_an_error_can_be_expected_even_if_the_bot_handles_it(monos_bot, monos_channel):
    @monos_bot.tree.command()
    async def divide(interaction):
        await interaction.response.send_message(str(1 / 0))

    @monos_bot.tree.error
    async def apologise(interaction, error):
        await interaction.response.send_message("Oops")

    await monos_bot.tree.sync()
    with monos_channel.expect_error(ZeroDivisionError):
        await monos_channel.command("Ana", "/divide")
    with pytest.raises(AssertionError, match="no KeyError"), monos_channel.expect_error(KeyError):
        await monos_channel.command("Ana", "/door")
