"""The test kit's players, with what the benchmarks count."""

from bot.testing.members import Members
from bot.testing.players import Players

STALL = 30.0
"""Seconds. A table that keeps its players waiting longer is stuck."""


class CountedPlayers(Players):
    """With `reactions` they flip and slap by reactions alone, and otherwise by buttons."""

    def __init__(self, world, names, *, guild=None, reactions=False):
        super().__init__(Members(world, guild))
        self.names = names
        self.reactions = reactions
        self.edits = 0
        self.interactions = []
        """Each command and click, with the time at which it was sent to the bot."""
        for name in names:
            self.user_id(name)
        world.subscribe(self._count_edit, self.channel)

    async def start_game(self):
        await self.deal(*self.names, reactions=self.reactions)

    async def until(self, condition, seconds=STALL, *, what=None):
        return await super().until(condition, seconds, what=what)

    def send_command(self, *arguments, **options):
        return self._note(super().send_command(*arguments, **options))

    def send_press(self, *arguments, **options):
        return self._note(super().send_press(*arguments, **options))

    def _note(self, interaction):
        self.interactions.append((self.world.now(), interaction))
        return interaction

    def _count_edit(self, event):
        self.edits += event.name == "MESSAGE_UPDATE" and event.viewer is None
