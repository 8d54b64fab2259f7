"""One channel, played as people would play it. It knows only what the messages show."""

import asyncio

from tests.harness import clock
from tests.harness.screen import Screen, reaction_for

ana, bo, cy, di, ed, flo, gus = "Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"


class Table:
    def __init__(self, club, channel):
        self.club = club
        self.world = club.world
        self.channel = channel
        self.people = []
        self.flipped_at = None
        self._changed = asyncio.Event()
        self._was_in_round = False
        self.world.subscribe(self._watch)

    @property
    def messages(self):
        return [Screen(message) for message in self.world.messages(self.channel)]

    @property
    def screen(self):
        """The newest table in the channel."""
        return next((s for s in reversed(self.messages) if s.message["components"]), None)

    @property
    def answer(self):
        return self.screen.answer

    @property
    def wrong(self):
        return self.screen.wrong

    async def command(self, who, name, **options):
        given = self.world.command(self.club.person(who), self.channel, f"monos {name}", **options)
        return await self._answered(given)

    async def press(self, who, name, *, on=None, ago=0.0):
        user, message = self.club.person(who), on or self.screen.id
        pressed = self.world.click(user, self.channel, message, f"monos:{name}", ago=ago)
        return await self._answered(pressed)

    async def open(self, host, *guests, **options):
        await self.command(host, "start", **options)
        await self.until(lambda screen: screen.in_lobby)
        for guest in guests:
            await self.press(guest, "join")
        self.people = [host, *guests]
        await self.until(
            lambda screen: not screen.in_lobby or len(guests) == screen.text.count("🙂")
        )

    async def deal(self, *people, **options):
        await self.open(*people, **options)
        await self.press(people[0], "deal")
        await self.until(lambda screen: screen.awaits_flip)
        return self

    async def flip(self):
        """Whoever is due presses Flip, and the round opens."""
        screen = await self.until(lambda screen: screen.awaits_flip)
        if screen.is_paused or screen.flipper in self.people:
            await self.press(
                screen.flipper if screen.flipper in self.people else self.people[0], "flip"
            )
        return await self.until(lambda screen: screen.in_round)

    async def click(self, who, target, *, at=1.0, arrives=None):
        """A slap that Discord stamps `at` seconds after the flip, and that the bot gets later."""
        await self.wait_until(at if arrives is None else arrives)
        ago = clock.now() - self.flipped_at - at
        return await self.press(who, f"slap:{target}", ago=ago)

    async def react(self, who, target, *, at=None, burst=False):
        if at is not None:
            await self.wait_until(at)
        emoji = reaction_for(target)
        message = next(s for s in reversed(self.messages) if emoji in s.reactions)
        self.world.react(self.club.person(who), self.channel, message.id, emoji, burst=burst)
        await clock.settle()

    async def result(self):
        return await self.until(lambda screen: not screen.in_round)

    async def round_to(self, who):
        await self.flip()
        await self.click(who, self.answer)
        return await self.result()

    async def play_out(self, who):
        """One player wins every round, and so the game."""
        while not self.screen.is_over:
            await self.round_to(who)
        await clock.settle()
        return self.screen

    async def wait_until(self, seconds_after_flip):
        await asyncio.sleep(max(0, self.flipped_at + seconds_after_flip - clock.now()))

    async def until(self, condition, seconds=120):
        try:
            async with asyncio.timeout(seconds):
                while not ((screen := self.screen) and condition(screen)):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"Still showing: {screen and screen.text}") from None
        await clock.settle()
        return screen

    async def _answered(self, interaction):
        await interaction.wait()
        await clock.settle()
        return interaction

    def _watch(self, event):
        if event.data.get("channel_id") != str(self.channel) or event.viewer:
            return
        if event.name == "MESSAGE_UPDATE":
            in_round = Screen(event.data).in_round
            if in_round and not self._was_in_round:
                self.flipped_at = clock.now()
            self._was_in_round = in_round
        self._changed.set()


def whispered(interaction):
    """The text of a private reply."""
    assert interaction.private
    return Screen(interaction.reply).text


def was_silent(interaction):
    return interaction.callback_type == 6 and not interaction.replies
