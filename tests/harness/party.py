"""People at a channel of a `World`, who know only what the bot's messages show them.

They wait on the world's own clock, so they can play a bot in another process.
"""

import asyncio

from bot.testing.screen import Screen, reaction_for

NAMES = ("Ana", "Bo", "Cy", "Di")
PATIENCE = 30.0
AFTER_FALSE_STARTS, AFTER_THE_BENCH = 0.6, 2.5


class Venue:
    """Tells each party what happens in its channel, at a cost that more parties do not raise."""

    def __init__(self, world):
        self.world = world
        self.parties = {}
        world.subscribe(self._hear)

    def party(self, guild=None, names=NAMES, *, reactions=False):
        party = Party(self.world, guild or self.world.add_guild(), names, reactions)
        self.parties[party.channel] = party
        return party

    def _hear(self, event):
        party = self.parties.get(int(event.data.get("channel_id", 0)))
        if party and event.viewer is None:
            party.hear(event)


class Party:
    """With `reactions` they flip and slap by reactions alone, and otherwise by buttons."""

    def __init__(self, world, guild, names, reactions):
        self.world = world
        self.channel = world.add_channel(guild)
        self.people = {name: world.add_user(guild, name) for name in names}
        self.host = names[0]
        self.reactions = reactions
        self.screen = None
        self.shown_at = None
        self.flipper = None
        """Who is due to flip, or who flipped the open round."""
        self.edits = 0
        self.interactions = []
        """Each command and click, with the time at which it was sent to the bot."""
        self._offered = {}
        self._changed = asyncio.Event()

    def hear(self, event):
        if event.name in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and event.data["components"]:
            self.screen, self.shown_at = Screen(event.data), self.world.now()
            self.flipper = self.screen.flipper or self.flipper
            if event.name == "MESSAGE_CREATE":
                self._offered.clear()
            else:
                self.edits += 1
        elif (
            event.name == "MESSAGE_REACTION_ADD" and int(event.data["user_id"]) == self.world.bot_id
        ):
            self._offered[event.data["emoji"]["name"]] = int(event.data["message_id"])
        else:
            return
        self._changed.set()

    def command(self, who, name, **options):
        given = self.world.command(self.people[who], self.channel, f"monos {name}", **options)
        return self._note(given)

    def press(self, who, name, *, ago=0.0):
        user, message = self.people[who], self.screen.id
        return self._note(self.world.click(user, self.channel, message, f"monos:{name}", ago=ago))

    def can_tap(self, target):
        return reaction_for(target) in self._offered

    def tap(self, who, target):
        emoji = reaction_for(target)
        self.world.react(self.people[who], self.channel, self._offered[emoji], emoji)

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (self.screen and condition(self.screen)):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"Still showing: {self.screen and self.screen.text}") from None
        return self.screen

    async def start(self):
        """The host opens a lobby, and tries again if the bot is too late to answer."""
        for _ in range(3):
            if await self.command(self.host, "start", reactions=self.reactions).wait():
                break
        return await self.until(lambda screen: screen.in_lobby)

    def join(self):
        for guest in list(self.people)[1:]:
            self.press(guest, "join")

    async def deal(self):
        if not (self.screen and self.screen.in_lobby):
            await self.start()
            self.join()
        self.press(self.host, "deal")
        return await self.until(lambda screen: screen.awaits_flip)

    async def flip(self):
        """Whoever is due flips, until a round opens."""
        while not (before := self.screen).in_round:
            if self.reactions:
                await self.until(lambda _: self.can_tap("flip"))
                self.tap(self.flipper, "flip")
            else:
                self.press(self.flipper, "flip")
            await self.until(lambda screen: screen is not before)
        return self.screen

    async def round_to(self, who):
        """One player slaps the right card, until that wins a round: a slow bot may void one."""
        while True:
            question, flipped = await self.flip(), self.shown_at
            result = asyncio.ensure_future(self.until(lambda screen: not screen.in_round))
            # A reaction's time is an estimate, so on a busy machine it can pass for a false start.
            for moment in (AFTER_FALSE_STARTS, AFTER_THE_BENCH):
                await asyncio.wait([result], timeout=flipped + moment - self.world.now())
                if self.screen is question and self.reactions:
                    self.tap(who, question.answer)
                elif self.screen is question:
                    self.press(who, f"slap:{question.answer}")
            if len((await result).holdings[who]) > len(question.holdings[who]):
                return self.screen

    async def play_out(self, who):
        while not self.screen.is_over:
            await self.round_to(who)
        return self.screen

    def _note(self, interaction):
        self.interactions.append((self.world.now(), interaction))
        return interaction
