"""Starting and joining games, and pressing their buttons."""

import discord

from ..channel import ChannelGame, GameRegistry
from ..delivery import acknowledge, answer, stamp_of
from ..display import buttons
from ..display.components import DisplayFeatures
from ..display.wording import Wording
from ..display.words import language_of
from ..shares import Shortage
from ..table import events, lobby
from ..table.events import Refusal
from ..table.state import Options, Table
from .admission import Admission
from .late_presses import is_late_slap, is_stray_rematch
from .moving import move_table
from .options import GivenOptions, after_press
from .people import note_name, player_of
from .replies import refuse, reply, say_to

_MERELY_LATE = (Refusal.ALREADY_SEATED, Refusal.ALREADY_DEALT)


class Play:
    def __init__(self, registry: GameRegistry, admission: Admission) -> None:
        self._registry = registry
        self._admission = admission

    async def start(
        self,
        interaction: discord.Interaction,
        *,
        deck: str | None,
        monkeys: str | None,
        reactions: bool | None,
        even: bool | None,
        language: str | None,
    ) -> None:
        """An option that was not given is None."""
        given = GivenOptions(deck, monkeys, reactions, even, language)
        if await self._admission.admits(interaction):
            options = given.over(Options(language=language_of(interaction.locale)))
            table = lobby.open_lobby(player_of(interaction.user), options, self._registry.now())
            await self._open(interaction, table, given)

    async def stop(self, interaction: discord.Interaction) -> None:
        event = events.Stop(interaction.user.id, interaction.permissions.manage_messages)
        if await self._ask(interaction, event):
            await reply(interaction, "reply-stopped")

    async def leave(self, interaction: discord.Interaction) -> None:
        if await self._ask(interaction, events.Leave(interaction.user.id)):
            await reply(interaction, "reply-left")

    async def move_table(self, interaction: discord.Interaction) -> None:
        if game := await self._game(interaction):
            await move_table(game, interaction)

    async def give_head_start(
        self, interaction: discord.Interaction, player: discord.User, seconds: float
    ) -> None:
        event = events.GiveHeadStart(interaction.user.id, player.id, round(seconds * 1000))
        if table := await self._ask(interaction, event):
            name = Wording(table, DisplayFeatures()).name(player_of(player))
            await reply(
                interaction, "reply-head-start", name=name, seconds=event.milliseconds / 1000
            )

    async def press(self, interaction: discord.Interaction, custom_id: str, arrived: float) -> None:
        """Only Join and Rematch wait for anything. Any other press is applied as it arrives."""
        assert interaction.message is not None
        if custom_id == buttons.REMATCH:
            await self._rematch(interaction, interaction.message.id)
            return
        if custom_id == buttons.JOIN and not await self._admission.admits(interaction):
            return
        game = self._registry.find(interaction.channel_id)
        if game and game.is_table(interaction.message.id):
            await _press_on_table(game, interaction, custom_id, arrived)
        elif is_late_slap(interaction, custom_id, self._registry.rematches):
            await acknowledge(interaction)
        else:
            await refuse(interaction, Refusal.OVER)

    async def _open(
        self, interaction: discord.Interaction, table: Table, given: GivenOptions
    ) -> None:
        """Open this lobby, or seat the caller at the game that the channel already has."""
        assert interaction.guild_id is not None
        if game := self._registry.find(interaction.channel_id):
            await _join_by_command(game, interaction, given)
        elif shortage := self._registry.shortage(interaction.guild_id, table.host):
            await _refuse_table(interaction, table, shortage)
        else:
            self._registry.start(interaction, table)
            note_name(self._registry, interaction)

    async def _game(self, interaction: discord.Interaction) -> ChannelGame | None:
        """The channel's game. If there is none, the caller is told so."""
        if (game := self._registry.find(interaction.channel_id)) is None:
            await reply(interaction, "reply-no-game")
        return game

    async def _ask(self, interaction: discord.Interaction, event: events.Request) -> Table | None:
        """The table after the event. If it was refused, the caller has been told why."""
        if (game := await self._game(interaction)) is None:
            return None
        if refusal := game.apply(event):
            await refuse(interaction, refusal)
            return None
        await game.save()
        return game.table

    async def _rematch(self, interaction: discord.Interaction, message_id: int) -> None:
        if is_stray_rematch(interaction, self._registry.rematches):
            await acknowledge(interaction)
        elif not await self._admission.admits(interaction):
            return
        elif (finished := self._registry.rematches.find(message_id)) is None:
            await refuse(interaction, Refusal.OVER)
        elif not lobby.may_ask_for_rematch(finished, interaction.user.id):
            await reply(interaction, "reply-not-your-rematch")
        else:
            refused = await self._refused_in(interaction, finished)
            # Someone may have asked to be forgotten meanwhile.
            finished = self._registry.rematches.find(message_id) or finished
            asker, now = player_of(interaction.user), self._registry.now()
            table = lobby.open_rematch(finished, asker, now, without=refused)
            await self._open(interaction, table, GivenOptions())

    async def _refused_in(self, press: discord.Interaction, finished: Table) -> list[int]:
        """Those from the last game whom `can_play` would now keep out."""
        if self._registry.find(press.channel_id):
            return []  # Only the presser joins that game.
        people = (*(seat.player for seat in finished.people), *finished.waiting)
        others = {person.id for person in people if person.id} - {press.user.id}
        return await self._admission.refused_among(press, others)


async def _refuse_table(interaction: discord.Interaction, table: Table, shortage: Shortage) -> None:
    if shortage is Shortage.GENERAL:
        await reply(interaction, "reply-busy")
    elif table.host == interaction.user.id:
        await reply(interaction, "reply-hosting-too-many")
    else:  # A rematch keeps its host.
        [host] = (seat.player for seat in table.people if seat.player.id == table.host)
        name = Wording(table, DisplayFeatures()).name(host)
        await reply(interaction, "reply-host-has-too-many", name=name)


async def _press_on_table(
    game: ChannelGame, interaction: discord.Interaction, custom_id: str, arrived: float
) -> None:
    event = _event_of(interaction, custom_id, game.table.options)
    # A Join has waited for `can_play`, and the table's clock must not run backwards.
    now = None if isinstance(event, events.Join) else arrived
    refusal = None if event is None else game.apply(event, now)
    # A player's repeated or late press needs no reply, which would push the table up their screen.
    if refusal and not (refusal in _MERELY_LATE and game.table.is_playing(interaction.user.id)):
        await refuse(interaction, refusal)
    # Only a silent acknowledgement leaves the table as the token's `@original`.
    elif await acknowledge(interaction):
        game.offer_token(interaction, arrived)


def _event_of(
    interaction: discord.Interaction, custom_id: str, options: Options
) -> events.Request | None:
    user = interaction.user.id
    if custom_id.startswith(buttons.SLAP):
        return events.Slapped(user, custom_id.removeprefix(buttons.SLAP), stamp_of(interaction.id))
    match custom_id:
        case buttons.FLIP_CARD:
            return events.Flip(user)
        case buttons.JOIN:
            return events.Join(player_of(interaction.user))
        case buttons.LEAVE:
            return events.Leave(user)
        case buttons.ADD_MONKEY:
            return events.AddMonkey(user)
        case buttons.REMOVE_MONKEY:
            return events.RemoveMonkey(user)
        case buttons.DEAL:
            return events.Deal(user)
    changed = after_press(options, custom_id)
    return None if changed is None else events.SetOptions(user, changed)


async def _join_by_command(
    game: ChannelGame, interaction: discord.Interaction, given: GivenOptions
) -> None:
    user = interaction.user.id
    if refusal := game.apply(events.Join(player_of(interaction.user))):
        message_ids = [f"refusal-{refusal}"]
    else:
        message_ids = ["reply-seated-soon" if game.table.seat_of(user) is None else "reply-seated"]
    if not given.is_empty:
        if refusal := game.apply(events.SetOptions(user, given.over(game.table.options))):
            message_ids += ["reply-options-unused", f"refusal-{refusal}"]
        else:
            message_ids = ["reply-options-set"]
    await game.save()
    sentences = [say_to(interaction, message_id) for message_id in message_ids]
    if game.url:
        sentences.append(say_to(interaction, "table-link", url=game.url))
    await answer(interaction, " ".join(sentences))
