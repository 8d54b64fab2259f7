"""Discord without a transport: people act on it, and the bot sends it requests."""

import asyncio
import base64
import errno
import fnmatch
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from simcord import interactions
from simcord.backend import errors
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.enums import InteractionType

from .guilds import Guilds, refusing
from .interaction import Interaction, command_data
from .limits import Limits, too_many
from .records import Event, Fault, Json, LogEntry, Reply, Request, Upload
from .rest import Rest

_NO_FAULT = Fault()


class World(Guilds):
    """One application's Discord. `now` gives its time, in Unix seconds.

    What a person could not do raises `RefusedError`. Set `log` to a list to have requests noted
    in it, and `fault` to a function that says what goes wrong with each.
    """

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        super().__init__(now)
        self.now = now
        owner = base64.b64encode(str(self.bot_id).encode()).decode().rstrip("=")
        self.token = f"{owner}.{secrets.token_hex(3)}.{secrets.token_hex(19)}"
        self.limits = Limits(now)
        self.log: list[LogEntry] | None = None
        self.fault: Callable[[Request], Fault | None] | None = None
        self._rest = Rest(self._backend, self.limits, self.token)

    @refusing()
    def command(self, user: int, channel: int, line: str, /, **options: Any) -> Interaction:
        """Give a slash command, such as "monos start". An option for a person takes an id."""
        data = command_data(self._backend, channel, line, options)
        return self._interact(InteractionType.APPLICATION_COMMAND, user, channel, data)

    @refusing()
    def click(
        self, user: int, channel: int, message_id: int, custom_id: str, *, ago: float = 0.0
    ) -> Interaction:
        """Press a button `ago` seconds in the past, even a disabled or vanished one."""
        message = self._seen_by(user, channel, message_id)
        data: Json = {"custom_id": custom_id, "component_type": 2}
        for component in walk_components(message.components):
            if component.get("custom_id") == custom_id:
                data["id"] = component["id"]
                break
        return self._interact(InteractionType.MESSAGE_COMPONENT, user, channel, data, message, ago)

    @refusing()
    def react(
        self, user: int, channel: int, message_id: int, emoji: str, *, burst: bool = False
    ) -> bool:
        """Tap a reaction: true if that added it, false if it took it away."""
        message = self._seen_by(user, channel, message_id)
        if message.is_ephemeral:
            raise errors.unknown_message()
        return self._backend.toggle_reaction(message, emoji, user, burst=burst)

    @refusing()
    def messages(self, channel: int, viewer: int | None = None) -> list[Json]:
        """The channel, oldest first, with the viewer's private replies and `me` reactions."""
        standing = self._backend.messages[self._backend.get_channel(channel).id].values()
        return [self._backend.payload(each, viewer) for each in standing if each.visible_to(viewer)]

    def file(self, url: str) -> bytes | None:
        """An attachment, by its URL or that URL's path."""
        return self._backend.cdn.get(url)

    def advertise(self, origin: str, gateway_url: str, shards: int) -> None:
        """Set what the bot is told from now on: where files and the gateway are, and the shards."""
        self._backend.cdn.origin = origin
        self._backend.gateway_url = gateway_url
        self._backend.shards = shards

    def emoji(self) -> dict[str, int]:
        """The application's emoji: their ids by name."""
        return {each.name: each.id for each in self._backend.application_emojis.values()}

    def emoji_image(self, emoji_id: int) -> bytes | None:
        return self._backend.emoji_images.get(emoji_id)

    def commands(self) -> list[Json]:
        """The global commands that the bot has registered."""
        return list(self._backend.commands.get(None, {}).values())

    def subscribe(self, listener: Callable[[Event], object]) -> Callable[[], object]:
        """Call `listener` as each thing happens, until the returned function is called."""
        key = object()
        self._backend.listeners[key] = listener
        return lambda: self._backend.listeners.pop(key, None)

    def fail(self, pattern: str, fault: Fault, *, times: int | None = 1) -> None:
        """Spoil the next requests that match a glob, such as "PATCH */messages/*"."""
        earlier = self.fault

        def hook(request: Request) -> Fault | None:
            nonlocal times
            if earlier and (other := earlier(request)):
                return other
            if times == 0 or not fnmatch.fnmatchcase(f"{request.method} {request.path}", pattern):
                return None
            if times is not None:
                times -= 1
            return fault

        self.fault = hook

    async def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        files: Sequence[Upload] = (),
        *,
        params: Mapping[str, str] | None = None,
        token: str | None = None,
    ) -> Reply:
        """Answer a REST call made with the bot token `token`, or raise `ConnectionResetError`."""
        arrived = self.now()
        request = Request(method, path, body, files, params or {}, token)
        fault = (self.fault and self.fault(request)) or _NO_FAULT
        if fault.before:
            await asyncio.sleep(fault.before)
        spoilt = _spoilt(fault)
        if spoilt and fault.applied:
            self._rest.answer(request)
        reply = spoilt or self._rest.answer(request)
        if self.log is not None:
            self.log.append(LogEntry(arrived, method, path, reply.status))
        if fault.after:
            await asyncio.sleep(fault.after)
        if fault.reset:
            raise ConnectionResetError(errno.ECONNRESET, "Connection reset by peer")
        return reply

    def _seen_by(self, user: int, channel: int, message_id: int) -> Message:
        self._backend.get_member(self._backend.get_channel(channel).guild_id or 0, user)
        message = self._backend.get_message(channel, message_id)
        if not message.visible_to(user):
            raise errors.unknown_message()
        return message

    def _interact(
        self,
        kind: InteractionType,
        user: int,
        channel: int,
        data: Json,
        message: Message | None = None,
        ago: float = 0.0,
    ) -> Interaction:
        backend = self._backend
        guild = backend.get_channel(channel).guild_id or 0
        backend.get_member(guild, user)
        backend.clock.ago = ago
        try:
            record, payload = interactions.base_payload(
                backend, type=int(kind), channel_id=channel, guild_id=guild, user_id=user, data=data
            )
        finally:
            backend.clock.ago = 0.0
        payload["locale"] = self.locales[user]
        payload["authorizing_integration_owners"] = {"0": str(guild)}
        if message:
            record.source_message_id = message.id
            payload["message"] = backend.payload(message)
        interaction = Interaction(backend, record)
        self._rest.expect(interaction)
        backend.emit("INTERACTION_CREATE", payload)
        return interaction


def _spoilt(fault: Fault) -> Reply | None:
    if fault.reset:
        return Reply(0)
    if fault.status is None:
        return None
    if fault.status == 429:
        return too_many(fault.retry_after, is_global=fault.is_global)
    return Reply(fault.status, {"code": fault.code, "message": "Injected fault"})
