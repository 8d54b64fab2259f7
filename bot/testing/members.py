"""The people of one simulated server."""

from typing import Any

from ..simulator import World


class Members:
    """Knows people by name. Someone joins the server when first named."""

    def __init__(self, world: World, guild: int | None = None) -> None:
        self.world = world
        self.guild = guild or world.add_guild()
        self._ids: dict[str, int] = {}

    def user_id(self, name: str, **details: Any) -> int:
        """`details` describe a newcomer, as in `World.add_user`."""
        if name not in self._ids:
            self._ids[name] = self.world.add_user(self.guild, name, **details)
        return self._ids[name]
