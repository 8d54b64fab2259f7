"""The test message of `/monos check`, put through all that a game does to its table."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum, StrEnum, auto
from typing import Any, NamedTuple, TypeVar

import discord

from ..channel.attachments import Outgoing, Pictures, pictures_on
from ..channel.budget import Budget
from ..channel.failures import FAILURES, UNSURE, Trouble, summary, trouble_of
from ..channel.fallback import Route
from ..channel.requests import Requests
from ..display.components import Picture, text
from ..display.emoji import REACTIONS
from ..display.words import language_of, say
from ..render import POSES, Caption
from ..table.events import FLIP

T = TypeVar("T")


class CheckStep(StrEnum):
    ANSWER = auto()
    TOKEN_EDIT = auto()
    CHANNEL_EDIT = auto()
    KEEP = auto()
    REACT = auto()
    DELETE = auto()


LONGEST_REQUEST = 5.0
# Seconds from the start. However slow one step is, each later one has time, and so has the report.
_ENDS_BY = {
    CheckStep.ANSWER: 3.0,
    CheckStep.TOKEN_EDIT: 8.0,
    CheckStep.CHANNEL_EDIT: 11.0,
    CheckStep.KEEP: 13.0,
    CheckStep.REACT: 14.5,
    CheckStep.DELETE: 17.0,
}
_QUICK_REQUEST = 1.25
"""Two of these, one by each route, fit into the time that is left for deleting."""
GONE = (Trouble.MESSAGE_GONE, Trouble.CHANNEL_GONE)


class Stamping(IntEnum):
    """Where the time of an edit can be read, from worst to best."""

    NOWHERE = auto()
    ATTACHMENT = auto()
    EDIT = auto()


class StepResult(NamedTuple):
    seconds: float
    trouble: Trouble | None = None
    error: str = ""
    """The status and code, or the kind of error. Never its text, which may hold a token."""


@dataclass(slots=True)
class Findings:
    outcomes: dict[CheckStep, StepResult] = field(default_factory=dict)
    """A step that could not be tried has none."""
    stamps: list[Stamping] = field(default_factory=list)
    """One for each edit that worked."""

    def trouble(self, step: CheckStep) -> Trouble | None:
        return self.outcomes[step].trouble if step in self.outcomes else None


class Probe:
    def __init__(
        self, interaction: discord.Interaction, budget: Budget, now: Callable[[], float]
    ) -> None:
        assert interaction.channel_id is not None
        self.findings = Findings()
        self.message_id: int | None = None
        self.may_be_showing = False
        self._interaction = interaction
        self._channel = interaction.client.get_partial_messageable(interaction.channel_id)
        self._budget = budget
        self._now = now
        self._started = now()
        self._requests = Requests()
        self._words = text(say(language_of(interaction.locale), "check-testing"))
        self._pictures: Pictures = {}
        self._edited_at: datetime | None = None

    async def run(self) -> None:
        """Take every step that can be taken, within 17 s."""
        await self._answer()
        for step in (CheckStep.TOKEN_EDIT, CheckStep.CHANNEL_EDIT, CheckStep.KEEP, CheckStep.REACT):
            if self.message_id is None or self._has_gone():
                break
            await (self._react() if step is CheckStep.REACT else self._edit(step))
        await self.delete()

    async def delete(self, patience: float = _QUICK_REQUEST) -> None:
        """Try each route once, for as long as the message may be there."""
        # A token needs no permission, and no id.
        deletions = {Route.TOKEN: self._interaction.delete_original_response}
        if self.message_id is not None:
            deletions[Route.CHANNEL] = self._message().delete
        began = self._now()
        for route, deletion in deletions.items():
            if self.may_be_showing:
                _, outcome = await self._send(route, deletion, patience)
                if outcome.trouble in (None, Trouble.MESSAGE_GONE):
                    outcome, self.may_be_showing = StepResult(0), False
                self.findings.outcomes[CheckStep.DELETE] = outcome._replace(
                    seconds=self._now() - began
                )

    async def _answer(self) -> None:
        """With no picture, since an upload would count against Discord's three seconds."""
        self.may_be_showing = True
        message = Outgoing([self._words], {}).as_new_message()
        response = await self._take(
            CheckStep.ANSWER,
            Route.TOKEN,
            lambda: self._interaction.response.send_message(**message),
        )
        if response:
            self.message_id = response.message_id
        elif self.findings.trouble(CheckStep.ANSWER) in UNSURE:
            look = self._interaction.original_response
            found, outcome = await self._send(Route.TOKEN, look, _QUICK_REQUEST)
            self.message_id = found.id if found else None
            self.may_be_showing = outcome.trouble in (None, *UNSURE)
        else:
            self.may_be_showing = False

    async def _edit(self, step: CheckStep) -> None:
        route = self._route_for(step)
        if route is None:
            return
        outgoing = Outgoing(
            [self._words, *self._pictures_for(step)],
            self._pictures if step is CheckStep.KEEP else {},
        )
        edit: Callable[..., Coroutine[Any, Any, discord.Message]] = (
            self._message().edit
            if route is Route.CHANNEL
            else self._interaction.edit_original_response
        )
        message = await self._take(step, route, lambda: edit(**outgoing.as_edit()))
        if message is None:
            if self.findings.trouble(step) in UNSURE:
                self._pictures = {}  # It may have replaced them.
            return
        self._pictures = pictures_on(message)
        self._note_stamp(message)
        if outgoing.lost_a_picture(self._pictures):
            outcomes = self.findings.outcomes
            outcomes[step] = outcomes[step]._replace(trouble=Trouble.PICTURE_LOST)

    def _route_for(self, step: CheckStep) -> Route | None:
        """A picture is kept as a game would keep it: by the first route that works."""
        if step is not CheckStep.KEEP:
            return Route.TOKEN if step is CheckStep.TOKEN_EDIT else Route.CHANNEL
        if not self._pictures:
            return None
        return Route.CHANNEL if self.findings.trouble(CheckStep.TOKEN_EDIT) else Route.TOKEN

    def _pictures_for(self, step: CheckStep) -> list[Picture]:
        """As at a table, the first picture changes with each edit and the second stays the same."""
        if not self._interaction.app_permissions.attach_files:
            return []
        words = say(language_of(self._interaction.locale), "check-picture")
        poses = POSES[list(CheckStep).index(step)], POSES[0]
        return [Picture(Caption(words, mascot=pose), words) for pose in poses]

    def _note_stamp(self, message: discord.Message) -> None:
        if message.edited_at not in (None, self._edited_at):
            self.findings.stamps.append(Stamping.EDIT)
        else:
            self.findings.stamps.append(Stamping.ATTACHMENT if self._pictures else Stamping.NOWHERE)
        self._edited_at = message.edited_at

    async def _react(self) -> None:
        add = self._message().add_reaction
        await self._take(CheckStep.REACT, Route.CHANNEL, lambda: add(REACTIONS[FLIP]))

    def _has_gone(self) -> bool:
        return any(outcome.trouble in GONE for outcome in self.findings.outcomes.values())

    def _message(self) -> discord.PartialMessage:
        assert self.message_id is not None
        return self._channel.get_partial_message(self.message_id)

    async def _take(
        self, step: CheckStep, route: Route, request: Callable[[], Coroutine[Any, Any, T]]
    ) -> T | None:
        patience = min(LONGEST_REQUEST, self._started + _ENDS_BY[step] - self._now())
        reply, self.findings.outcomes[step] = await self._send(route, request, patience)
        return reply

    async def _send(
        self, route: Route, request: Callable[[], Coroutine[Any, Any, T]], patience: float
    ) -> tuple[T | None, StepResult]:
        sent = self._now()
        try:
            async with asyncio.timeout(patience):
                if route is Route.CHANNEL:
                    await self._budget.wait(urgent=True)
                reply = await self._requests.send(request(), patience=patience)
        except FAILURES as error:
            return None, StepResult(self._now() - sent, trouble_of(error), summary(error))
        finally:
            # discord.py would queue the next request, and the report, behind one that hangs.
            await self._requests.finish(0)
        return reply, StepResult(self._now() - sent)
