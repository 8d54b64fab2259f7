"""What all the games of one process share."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import discord

from bot.channel.budget import Budget
from bot.channel.card_emoji import EmojiKeeper
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Services:
    client: discord.Client
    store: Store
    budget: Budget
    emoji: EmojiKeeper
    now: Callable[[], float]
    rng: Random
