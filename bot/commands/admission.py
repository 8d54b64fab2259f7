"""Asks the host's guards, which may be slow or broken, in time to answer the press."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from ..delivery import Delivery, RequestError
from ..discord_internals import as_if_from, set_command
from ..tasks import result_within
from .replies import reply, reply_later

log = logging.getLogger(__name__)

TIMEOUT = 1.5
"""Half of the three seconds that Discord allows for an answer."""
OTHERS_TIMEOUT = 1.0


class Guards:
    """What a subclass of the cog may override. Each is looked up as it is needed."""

    def __init__(self, cog: Any, admit_all: Callable[..., Awaitable[bool]]) -> None:
        self._cog = cog
        self._admit_all = admit_all

    @property
    def has_can_play(self) -> bool:
        return getattr(self._cog.can_play, "__func__", None) is not self._admit_all

    async def can_play(self, interaction: discord.Interaction) -> bool:
        return bool(await self._cog.can_play(interaction))

    async def allow_command(self, interaction: discord.Interaction) -> bool:
        return bool(await discord.utils.maybe_coroutine(self._cog.interaction_check, interaction))

    async def report_refusal(self, interaction: discord.Interaction, error: Exception) -> None:
        await self._cog.cog_app_command_error(interaction, error)


class Admission:
    def __init__(
        self,
        guards: Guards,
        delivery: Delivery,
        tree: app_commands.CommandTree[Any],
        commands: app_commands.Group,
    ) -> None:
        self._tree = tree
        self._commands = commands
        self._guards = guards
        self._delivery = delivery

    async def admits(self, interaction: discord.Interaction) -> bool:
        """If not, the interaction has been answered."""
        return await _passes(interaction, self._guards.can_play(interaction), "can_play")

    async def allows_command(self, press: discord.Interaction, name: str) -> bool:
        """For a button that does what a command does. If not, the press has been answered."""

        async def ask() -> bool:
            try:
                allowed = await self._tree.interaction_check(press)
                return allowed and await self._guards.allow_command(press)
            except app_commands.CheckFailure:
                return False

        set_command(press, self._commands.get_command(name))
        return await _passes(press, ask(), "interaction_check")

    async def refused_among(self, press: discord.Interaction, users: Iterable[int]) -> list[int]:
        """Of those whom this press would seat. One who cannot be checked can still press Join."""
        if not self._guards.has_can_play:
            return []
        answers = {user: self._admits_other(press, user) for user in users}
        admitted = await asyncio.gather(*answers.values())
        return [user for user, is_in in zip(answers, admitted, strict=True) if not is_in]

    async def _admits_other(self, press: discord.Interaction, user: int) -> bool:
        async def ask() -> bool:
            person = await self._delivery.person(press.guild, user, timeout=OTHERS_TIMEOUT)
            return await self._guards.can_play(as_if_from(press, person))

        try:
            return await result_within(asyncio.create_task(ask()), OTHERS_TIMEOUT)
        except (RequestError, TimeoutError, discord.InteractionResponded):
            return False  # In the last case, the hook was giving its own reason.
        except Exception:
            log.exception("`can_play` raised an error, so user %d was not seated.", user)
            return False


async def _passes(
    interaction: discord.Interaction, check: Coroutine[Any, Any, bool], name: str
) -> bool:
    hook = asyncio.create_task(check)
    try:
        is_admitted = await result_within(hook, TIMEOUT)
    except Exception:
        problem = "raised an error" if hook.done() else f"took over {TIMEOUT} s"
        log.exception("`%s` %s, so user %d was refused.", name, problem, interaction.user.id)
        return await _refuse(interaction, "admission-failed")
    if not is_admitted:
        return await _refuse(interaction, "admission-refused")
    if interaction.response.is_done():
        log.error("`%s` must not answer an interaction that it admits.", name)
        await reply_later(interaction, "admission-failed")
        return False
    return True


async def _refuse(interaction: discord.Interaction, message_id: str) -> bool:
    # The hook may have given its own reason.
    if not interaction.response.is_done():
        await reply(interaction, message_id)
    return False
