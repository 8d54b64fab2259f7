"""The one rule by which anything scarce is shared out among people and servers."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple


class Holder(NamedTuple):
    guild_id: int | None
    user_id: int | None

    @property
    def server(self) -> int | None:
        """A person's chats together count as one server."""
        return self.guild_id or self.user_id


class Shortage(Enum):
    OWN = auto()
    """The person has as many as anyone may."""
    GENERAL = auto()


class Shares(NamedTuple):
    total: int
    each: int
    """The most that one person may hold, in all servers together."""

    def shortage(self, wanted: Holder, held: Collection[Holder]) -> Shortage | None:
        """Why one more must be refused, if it must."""
        if sum(holder.user_id == wanted.user_id for holder in held) >= self.each:
            return Shortage.OWN
        # The last tenth is kept for servers that have none.
        has_one = any(holder.server == wanted.server for holder in held)
        limit = self.total - self.total // 10 if has_one else self.total
        return Shortage.GENERAL if len(held) >= limit else None
