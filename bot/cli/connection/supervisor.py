"""Keeps each shard connected.

discord.py's own loop gives up after some failures, spins after others, takes a minute to notice a
silent socket, and identifies even when that would get the token reset.
"""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from math import ceil
from typing import NoReturn

from discord.ext import commands
from pydantic import BaseModel, ValidationError

from ...discord_internals import (
    GatewaySession,
    GatewaySocket,
    ShardSockets,
    gateway_url,
    request_once,
)
from ...exits import SetupError
from ...tasks import first_of
from .trouble import ANSWER_SECONDS, UnreachableError, explained_failures, persist, refusal

log = logging.getLogger(__name__)

SPARE_STARTS = 10
"""Of the day's sessions. Another process may be starting at the same moment."""
START_GAP = 5.0
MOST_RESUMES = 5
QUIET, PING_TIMEOUT = 4.0, 5.0
"""A silence is noticed within twice the first, plus the second."""
READY_TIMEOUT, CLOSE_TIMEOUT = 60.0, 0.5
_NO_SUCH_ROUTE = (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED)


class _StartLimit(BaseModel):
    remaining: int
    reset_after: int
    """Milliseconds."""


class _Advice(BaseModel):
    """The reply to `/gateway/bot`, or as much of it as a stand-in for Discord gives."""

    shards: int = 1
    session_start_limit: _StartLimit | None = None


class Supervisor:
    def __init__(self, client: commands.AutoShardedBot, *, has_stand_in: bool) -> None:
        self._client = client
        self._has_stand_in = has_stand_in
        self._sessions: dict[int, GatewaySession | None] = {}
        self._unanswered: Counter[int] = Counter()
        """Each shard's tries since it last had READY or RESUMED."""
        self._turn_to_start = asyncio.Lock()
        self._next_start = 0.0
        client.add_listener(self._on_answer, "on_shard_connect")
        client.add_listener(self._on_answer, "on_shard_resumed")

    async def run(self) -> None:
        """Until it is cancelled, or raises a `SetupError` that no wait would mend."""
        count = self._client.shard_count or (await persist("count the shards", self._ask)).shards
        sockets = ShardSockets(self._client, count)
        await first_of(
            *(persist(f"connect shard {n}", partial(self._hold, sockets, n)) for n in sockets.ids)
        )

    async def _hold(self, sockets: ShardSockets, shard_id: int) -> None:
        """One connection, from its opening to the error that ends it."""
        self._unanswered[shard_id] += 1
        session = self._sessions.get(shard_id)
        if session and self._unanswered[shard_id] <= MOST_RESUMES:
            # A stand-in may pass on Discord's own address.
            url = gateway_url() if self._has_stand_in else session.url
            async with asyncio.timeout(ANSWER_SECONDS):
                socket = await sockets.open(shard_id, url, session)
        else:
            socket = await self._start_session(sockets, shard_id)
        will_resume = False
        try:
            await first_of(_read(socket), self._watch(socket, shard_id))
        except UnreachableError:
            will_resume = True
            self._client.dispatch("shard_disconnect", shard_id)
            raise
        finally:
            self._sessions[shard_id] = socket.session
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_TIMEOUT):
                    await socket.close(keep_session=will_resume)

    async def _start_session(self, sockets: ShardSockets, shard_id: int) -> GatewaySocket:
        now = asyncio.get_running_loop().time
        async with self._turn_to_start:
            await asyncio.sleep(self._next_start - now())
            limit = (await self._ask()).session_start_limit
            if limit and limit.remaining <= SPARE_STARTS:
                raise UnreachableError(
                    f"only {limit.remaining} of the day's sessions are left, and Discord resets "
                    "the token of a bot that runs out",
                    wait=ceil(limit.reset_after / 1000),
                )
            async with asyncio.timeout(ANSWER_SECONDS):
                socket = await sockets.open(shard_id, gateway_url(), None)
            self._next_start = now() + START_GAP
            return socket

    async def _ask(self) -> _Advice:
        request = request_once(self._client, "GET", "/gateway/bot", None, None, as_bot=True)
        async with asyncio.timeout(ANSWER_SECONDS), request as response:
            body = await response.read()
        if self._has_stand_in and response.status in _NO_SUCH_ROUTE:
            return _Advice()
        if response.status != HTTPStatus.OK:
            raise refusal(response.status, response.headers, body)
        try:
            return _Advice.model_validate_json(body)
        except ValidationError:
            raise UnreachableError("something else answered") from None

    async def _watch(self, socket: GatewaySocket, shard_id: int) -> NoReturn:
        now = asyncio.get_running_loop().time
        ready_by = now() + READY_TIMEOUT
        while not (self._unanswered[shard_id] and now() > ready_by):
            last_frame = socket.last_frame
            await asyncio.sleep(QUIET)
            if socket.last_frame == last_frame:
                await socket.ping()
                await asyncio.sleep(PING_TIMEOUT)
            if socket.last_frame == last_frame:
                raise UnreachableError("the gateway went silent")
        raise UnreachableError("the gateway began no session")

    async def _on_answer(self, shard_id: int) -> None:
        self._unanswered[shard_id] = 0


async def _read(socket: GatewaySocket) -> None:
    try:
        with explained_failures():
            await socket.read()
    except SetupError:
        raise
    except Exception as error:
        log.exception("discord.py could not read an event.")
        raise UnreachableError("an event could not be read") from error
