"""The bot's reactions, one for each target, and players' taps on them."""

import asyncio
import logging

import discord

from ..display.emoji import REACTIONS, target_of
from ..display.words import say
from ..game.cards import Target
from ..table import events
from ..table.between import offers_reactions, reactions_to_seed
from ..table.state import Round
from .live import LiveGame
from .post import Post
from .requests import FAILURES, NO_MENTIONS, Requests, Trouble, summary, trouble_of

log = logging.getLogger(__name__)

PER_MESSAGE = 20
FIRST_RETRY, LONGEST_RETRY = 0.5, 16.0
MOST_OVERFLOW_DELETIONS = 2


class Reactions:
    def __init__(self, game: LiveGame, post: Post, requests: Requests) -> None:
        self._game = game
        self._post = post
        self._requests = requests
        self._crowded: set[int] = set()
        """Messages whose free slots other people's reactions have taken."""
        self._added: dict[tuple[int, Target, int, bool], bool] = {}
        self._doubted = set(game.place.reactions.values())
        self._overflow_deletions = 0

    def tap(self, event: discord.RawReactionActionEvent, arrived: float) -> None:
        """Adding a reaction is a tap, and so is removing one: a second tap arrives as a removal."""
        table, place = self._game.table, self._game.place
        target = target_of(event.emoji)
        is_ours = event.message_id in (place.message_id, place.overflow_id)
        if not (target and is_ours and table.options.reactions):
            return
        key = (event.message_id, target, event.user_id, event.burst)
        is_add = event.event_type == "REACTION_ADD"
        if table.seat_of(event.user_id) is None:
            self._added.pop(key, None)
        # Adding and removing alternate, so the same one twice is one event delivered twice.
        elif self._added.get(key) != is_add:
            self._added[key] = is_add
            user = event.user_id
            tapped = events.Flip(user) if target == events.FLIP else events.Slapped(user, target)
            self._game.apply(tapped, arrived)

    def doubt(self) -> None:
        """Events were lost, so neither who has which reaction nor which of ours stand is known."""
        self._added.clear()
        self._doubted = set(self._game.place.reactions.values())
        self._game.notify()

    def cleared(self, message_id: int, emoji: discord.PartialEmoji | None = None) -> None:
        """One emoji, or all, went from a message. Ours are put back."""

        def is_gone(on: int, target: Target) -> bool:
            return on == message_id and (emoji is None or target == target_of(emoji))

        self._crowded.discard(message_id)
        self._added = {key: on for key, on in self._added.items() if not is_gone(*key[:2])}
        standing = self._game.place.reactions
        self._game.relocate(reactions={t: on for t, on in standing.items() if not is_gone(on, t)})

    def overflow_deleted(self, message_id: int) -> None:
        self._game.relocate(overflow_id=None)
        self.cleared(message_id)
        self._overflow_deletions += 1
        if self._overflow_deletions > MOST_OVERFLOW_DELETIONS:
            self._game.apply(events.ReactionsFailed())

    async def keep_seeded(self) -> None:
        retry = FIRST_RETRY
        while True:
            await self._game.until(lambda: self._has_work() or self._post.unwanted)
            await self._post.tidy()
            await self._game.services.budget.wait(urgent=False)
            if not self._has_work():
                continue
            message_id = min(self._doubted) if self._doubted else self._message_with_room()
            try:
                if message_id is None:
                    await self._post_overflow()
                elif self._doubted:
                    await self._check(message_id)
                else:
                    await self._seed(message_id)
                retry = FIRST_RETRY
            except FAILURES as error:
                log.info("Reactions in channel %d: %s.", self._game.channel.id, summary(error))
                if not self._recover(trouble_of(error), message_id):
                    await asyncio.sleep(retry)
                    retry = min(2 * retry, LONGEST_RETRY)

    def _has_work(self) -> bool:
        table = self._game.table
        if self._game.is_over or self._post.wanted or not offers_reactions(table):
            return False
        if self._doubted or not reactions_to_seed(table):
            return bool(self._doubted)
        # A new message in a round would push the table up everyone's screen.
        return bool(self._message_with_room()) or not isinstance(table.phase, Round)

    def _message_with_room(self) -> int | None:
        place = self._game.place
        used = list(place.reactions.values())
        for message_id in filter(None, (place.message_id, place.overflow_id)):
            if message_id not in self._crowded and used.count(message_id) < PER_MESSAGE:
                return message_id
        return None

    async def _check(self, message_id: int) -> None:
        message = await self._requests.send(self._game.channel.fetch_message(message_id))
        self._doubted.discard(message_id)
        there = {str(reaction.emoji) for reaction in message.reactions if reaction.me}
        for target, on in self._game.place.reactions.items():
            if on == message_id and REACTIONS[target] not in there:
                self.cleared(message_id, discord.PartialEmoji(name=REACTIONS[target]))

    async def _seed(self, message_id: int) -> None:
        target = reactions_to_seed(self._game.table)[0]
        message = self._game.channel.get_partial_message(message_id)
        await self._requests.send(message.add_reaction(REACTIONS[target]))
        place = self._game.place
        if message_id in (place.message_id, place.overflow_id):
            self._game.relocate(reactions={**place.reactions, target: message_id})

    async def _post_overflow(self) -> None:
        if self._game.place.overflow_id:
            self._game.apply(events.ReactionsFailed())
            return
        table_id = self._game.place.message_id
        text = say(self._game.table.options.language, "overflow")
        message = await self._requests.send(
            self._game.channel.send(text, allowed_mentions=NO_MENTIONS),
            if_late=lambda message: self._post.discard(message.id),
        )
        if self._game.place.message_id == table_id:
            self._game.relocate(overflow_id=message.id)
            await self._game.save()
        else:
            self._post.discard(message.id)

    def _recover(self, trouble: Trouble, message_id: int | None) -> bool:
        """Whether the next step can follow at once."""
        place = self._game.place
        if trouble is Trouble.PASSING:
            return False
        if trouble is Trouble.REACTIONS_FULL and message_id:
            self._crowded.add(message_id)
        elif trouble is Trouble.MESSAGE_GONE and message_id:
            self._doubted.discard(message_id)
            if message_id == place.message_id:
                self._post.deleted()
            elif message_id == place.overflow_id:
                self.overflow_deleted(message_id)
        else:
            if trouble is Trouble.FORBIDDEN:
                self._game.blame_permission("add_reactions" if message_id else "send_messages")
            self._game.apply(events.ReactionsFailed())
        return True
