"""One browser tab's socket: a player's actions in, the changes to their view out."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from ..display.words import say
from ..simulator import Interaction, Json
from .actions import ActionError, GiveCommand, parse
from .channel import DemoChannel, Visitor


class Tab:
    def __init__(
        self, socket: web.WebSocketResponse, channel: DemoChannel, visitor: Visitor
    ) -> None:
        self._socket = socket
        self._channel = channel
        self._visitor = visitor
        self._view_changed = asyncio.Event()

    async def serve(self) -> None:
        """Run until the tab closes."""
        self._channel.watchers.add(self._view_changed.set)
        tasks = {asyncio.create_task(self._keep_up_to_date())}
        try:
            async for frame in self._socket:
                if frame.type is not WSMsgType.ERROR and (sent := await self._act(frame.data)):
                    task = asyncio.create_task(self._expect_an_answer(sent))
                    tasks.add(task)
                    task.add_done_callback(tasks.discard)
        finally:
            self._channel.watchers.remove(self._view_changed.set)
            for task in tasks:
                task.cancel()

    async def _keep_up_to_date(self) -> None:
        # A slow tab skips to the newest view, so nothing queues up behind it.
        known: Json = {}
        while True:
            view = self._channel.view(self._visitor)
            if changes := {part: now for part, now in view.items() if now != known.get(part)}:
                await self._send(changes)
            known = view
            await self._view_changed.wait()
            self._view_changed.clear()

    async def _act(self, frame: str | bytes) -> Interaction | None:
        action = None
        try:
            action = parse(frame)
            return self._channel.act(self._visitor, action)
        except ActionError as refusal:
            text = say(self._visitor.language, refusal.message_id, **refusal.values)
            await self._refuse(text, action.text if isinstance(action, GiveCommand) else None)
            return None

    async def _expect_an_answer(self, interaction: Interaction) -> None:
        if not await interaction.wait():
            await self._refuse(say(self._visitor.language, "demo-no-answer"))

    async def _refuse(self, text: str, command: str | None = None) -> None:
        await self._send({"refusal": {"text": text, "command": command}})

    async def _send(self, changes: Json) -> None:
        with suppress(ConnectionError):
            await self._socket.send_json(changes)
