"""`/monos check`: who may run it and how often, and getting its report to them."""

import asyncio
import logging
from collections.abc import Callable

import discord
from discord.ext import commands

from ..backoff import Backoff
from ..channel.failures import FAILURES, UNSURE, Trouble, summary, trouble_of
from ..channel.registry import GameRegistry
from ..channel.requests import NO_MENTIONS, cancel
from .check_probe import CheckStep, Probe
from .check_report import report
from .replies import reply

log = logging.getLogger(__name__)

CHECKS_A_MINUTE = 3
REPORT_TRIES, REPORT_PATIENCE = 3, 2.0
LATER_DELETIONS = 6
CLOSING_PATIENCE = 0.5


class Check:
    def __init__(self, registry: GameRegistry) -> None:
        self._registry = registry
        self._cooldowns = (
            _cooldown(lambda interaction: interaction.user.id),
            _cooldown(lambda interaction: interaction.guild_id),
        )
        self._running: set[asyncio.Task[None]] = set()

    async def run(self, interaction: discord.Interaction) -> None:
        if not interaction.permissions.manage_guild:
            await reply(interaction, "check-not-manager")
        elif self._registry.find(interaction.channel_id):
            await reply(interaction, "check-elsewhere")
        elif self._is_too_soon(interaction):
            await reply(interaction, "check-too-soon")
        else:
            task = asyncio.create_task(self._check(interaction))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
            await task

    async def close(self) -> None:
        """Stop the checks that are under way. Each deletes its test message first."""
        await cancel(*self._running)

    def _is_too_soon(self, interaction: discord.Interaction) -> bool:
        now = interaction.created_at.timestamp()
        return any(cooldown.update_rate_limit(interaction, now) for cooldown in self._cooldowns)

    async def _check(self, interaction: discord.Interaction) -> None:
        probe = Probe(interaction, self._registry.budget, self._registry.now)
        try:
            await probe.run()
            if probe.findings.trouble(CheckStep.ANSWER) is Trouble.ALREADY_ANSWERED:
                log.warning("Another process answered /monos check. Is the token in use twice?")
                return
            text = report(interaction, probe.findings)
            await self._send(interaction, text, is_answered=probe.message_id is not None)
            backoff = Backoff(2.0, 60.0)
            for _ in range(LATER_DELETIONS):
                if probe.may_be_showing:
                    await asyncio.sleep(backoff.next_wait())
                    await probe.delete()
        finally:
            await probe.delete(CLOSING_PATIENCE)

    async def _send(
        self, interaction: discord.Interaction, text: str, *, is_answered: bool
    ) -> None:
        """As a follow-up; or as the answer, if the test message never became that."""
        for _ in range(REPORT_TRIES):
            is_answered |= interaction.response.is_done()
            send = interaction.followup.send if is_answered else interaction.response.send_message
            request = send(text, ephemeral=True, allowed_mentions=NO_MENTIONS, suppress_embeds=True)
            try:
                await self._registry.requests.send(request, patience=REPORT_PATIENCE)
                return
            except FAILURES as error:
                trouble, failure = trouble_of(error), summary(error)
            if trouble is Trouble.ALREADY_ANSWERED:
                is_answered = True
            elif trouble not in UNSURE:
                break
        log.warning("The report of /monos check could not be sent (%s):\n%s", failure, text)


def _cooldown(
    key: Callable[[discord.Interaction], object],
) -> commands.CooldownMapping[discord.Interaction]:
    return commands.CooldownMapping(commands.Cooldown(CHECKS_A_MINUTE, 60.0), key)
