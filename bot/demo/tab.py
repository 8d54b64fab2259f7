"""One browser tab's socket: a player's actions in, the changes to their view out."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from ..simulator import Interaction, Json
from .actions import GiveCommand, parse
from .room import Player, Room
from .words import RefusalError


class Tab:
    def __init__(self, socket: web.WebSocketResponse, room: Room, player: Player) -> None:
        self._socket = socket
        self._room = room
        self._player = player
        self._stale = asyncio.Event()

    async def serve(self) -> None:
        """Run until the tab closes."""
        self._room.watchers.add(self._stale.set)
        tasks = {asyncio.create_task(self._keep_up_to_date())}
        try:
            async for frame in self._socket:
                if frame.type is not WSMsgType.ERROR and (sent := await self._act(frame.data)):
                    task = asyncio.create_task(self._expect_an_answer(sent))
                    tasks.add(task)
                    task.add_done_callback(tasks.discard)
        finally:
            self._room.watchers.remove(self._stale.set)
            for task in tasks:
                task.cancel()

    async def _keep_up_to_date(self) -> None:
        # A slow tab skips to the newest view, so nothing queues up behind it.
        known: Json = {}
        while True:
            view = self._room.view(self._player)
            if changes := {part: now for part, now in view.items() if now != known.get(part)}:
                await self._send(changes)
            known = view
            await self._stale.wait()
            self._stale.clear()

    async def _act(self, frame: str | bytes) -> Interaction | None:
        action = None
        try:
            action = parse(frame)
            return self._room.act(self._player, action)
        except RefusalError as refusal:
            text = self._player.words.say(refusal.message_id, **refusal.values)
            await self._refuse(text, action.text if isinstance(action, GiveCommand) else None)
            return None

    async def _expect_an_answer(self, interaction: Interaction) -> None:
        if not await interaction.wait():
            await self._refuse(self._player.words.say("demo-no-answer"))

    async def _refuse(self, text: str, command: str | None = None) -> None:
        await self._send({"refusal": {"text": text, "command": command}})

    async def _send(self, changes: Json) -> None:
        with suppress(ConnectionError):
            await self._socket.send_json(changes)
