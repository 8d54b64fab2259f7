"""What all the games of one process share. Only `ChannelGame` unpacks it, to build its parts."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import discord

from ..store import Store
from .budget import Budget
from .card_emoji import EmojiKeeper
from .rematches import Rematches


@dataclass(frozen=True, slots=True)
class Services:
    client: discord.Client
    store: Store
    budget: Budget
    emoji: EmojiKeeper
    rematches: Rematches
    now: Callable[[], float]
    rng: Random
