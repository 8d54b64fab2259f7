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
        """`details` describe them from now on, as in `World.change_user`."""
        if name not in self._ids:
            self._ids[name] = self.world.add_user(self.guild, name)
        if details:
            self.world.change_user(self.guild, self._ids[name], **details)
        return self._ids[name]
