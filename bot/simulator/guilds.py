"""The servers, channels and people of a world, and what moderators do to them."""

import contextlib
from collections.abc import Callable, Iterable, Iterator

import discord
from simcord.backend import permissions, serializers
from simcord.backend.errors import BackendError, SetupError
from simcord.backend.models import Guild, Overwrite, Role
from simcord.enums import OverwriteType

from .backend import LastingBackend
from .records import Json, RefusedError

_EVERYONE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)
_MODERATOR = discord.Permissions(manage_messages=True, manage_threads=True, manage_channels=True)


@contextlib.contextmanager
def refusing() -> Iterator[None]:
    """Keep simcord's exceptions inside this package."""
    try:
        yield
    except BackendError as error:
        raise RefusedError(error.message, error.code) from None
    except SetupError as error:
        raise RefusedError(str(error)) from None


class Guilds:
    """The half of `World` that sets the scene. Ids are plain numbers."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._backend = LastingBackend(now)
        self._backend.bot_user.name = "Monos"
        # An owner passes every permission check, so it must be neither the bot nor a player.
        self._owner = self._backend.make_user("owner").id
        self.bot_id = self._backend.bot_user.id
        self.application_id = self._backend.application_id
        self.locales: dict[int, str] = {}

    def add_guild(self, shard: int | None = None, shards: int = 1, *, name: str = "Jungle") -> int:
        """A server that has the bot; if asked, one that falls to `shard` out of `shards`."""
        if shard is not None and not 0 <= shard < shards:
            raise ValueError(f"There is no shard {shard} among {shards}: pass `shards` too")
        backend = self._backend
        guild = backend.snowflake() if shard is None else backend.snowflake_for_shard(shard, shards)
        moderator = Role(backend.snowflake(), "Moderator", _MODERATOR.value, position=1)
        roles = {guild: Role(guild, "@everyone", _EVERYONE.value), moderator.id: moderator}
        backend.guilds[guild] = Guild(guild, name, self._owner, roles=roles)
        backend.add_member(guild, self._owner)
        backend.add_member(guild, self.bot_id)
        backend.emit("GUILD_CREATE", self.guild_payload(guild))
        return guild

    @refusing()
    def add_channel(self, guild: int, name: str = "monos") -> int:
        return self._backend.create_channel(self._backend.get_guild(guild).id, name).id

    @refusing()
    def add_thread(self, channel: int, name: str = "monos") -> int:
        thread = self._backend.create_thread(channel, name, self._owner, broadcast=False)
        self._backend.announce_thread_create(thread)
        return thread.id

    def add_user(
        self,
        guild: int,
        name: str,
        *,
        username: str | None = None,
        locale: str = "en-US",
        moderator: bool = False,
        bot: bool = False,
    ) -> int:
        """A new member, whose display name is `name`."""
        username = username or f"user{len(self._backend.users)}"
        user = self._backend.make_user(username, global_name=name, bot=bot).id
        self.locales[user] = locale
        self.add_member(guild, user, moderator=moderator)
        return user

    def rename(self, user: int, name: str) -> None:
        self._backend.get_user(user).global_name = name

    @refusing()
    def add_member(self, guild: int, user: int, *, moderator: bool = False) -> None:
        """Bring someone into a further server."""
        roles = self._backend.get_guild(guild).roles.keys() - {guild} if moderator else ()
        self._backend.add_member(guild, user, roles=roles)

    def guilds(self) -> list[int]:
        """The servers that have the bot."""
        return [guild for guild in self._backend.guilds if self._backend.has_bot(guild)]

    @refusing()
    def guild_payload(self, guild: int) -> Json:
        return dict(serializers.guild_create_payload(self._backend, self._backend.get_guild(guild)))

    @refusing()
    def user_payload(self, user: int) -> Json:
        return dict(serializers.user_payload(self._backend.get_user(user)))

    @refusing()
    def delete_message(self, channel: int, message_id: int) -> None:
        self._backend.delete_message(channel, message_id)

    @refusing()
    def purge(self, channel: int, message_ids: Iterable[int] | None = None) -> None:
        """Delete those messages, or every public one, with a single event."""
        if message_ids is None:
            standing = self._backend.messages.get(channel, {}).values()
            message_ids = [message.id for message in standing if not message.is_ephemeral]
        self._backend.bulk_delete_messages(channel, message_ids)

    @refusing()
    def clear_reactions(self, channel: int, message_id: int, emoji: str | None = None) -> None:
        if emoji is None:
            self._backend.clear_reactions(channel, message_id)
        else:
            self._backend.clear_reaction(channel, message_id, emoji)

    @refusing()
    def delete_channel(self, channel: int) -> None:
        """Delete a thread, or a channel with its threads."""
        self._backend.delete_channel(channel)

    @refusing()
    def lock_thread(self, thread: int) -> None:
        self._backend.get_thread(thread)
        self._backend.edit_channel(thread, {}, thread_metadata={"locked": True})

    @refusing()
    def remove_bot(self, guild: int) -> None:
        self._backend.get_member(guild, self.bot_id)
        del self._backend.guilds[guild].members[self.bot_id]
        self._backend.emit("GUILD_DELETE", {"id": str(guild)})

    def deny(self, channel: int, permission: str) -> None:
        """Take a permission, by discord.py's name, from the bot. A thread follows its channel."""
        self._overwrite(channel, permissions.flag(permission), allowed=False)

    def allow(self, channel: int, permission: str) -> None:
        self._overwrite(channel, permissions.flag(permission), allowed=True)

    @refusing()
    def _overwrite(self, channel: int, flag: int, *, allowed: bool) -> None:
        holder = self._backend.channels[self._backend.get_channel(channel).permission_channel_id()]
        rule = next(iter(holder.overwrites), Overwrite(self.bot_id, OverwriteType.MEMBER))
        rule.allow = rule.allow | flag if allowed else rule.allow & ~flag
        rule.deny = rule.deny & ~flag if allowed else rule.deny | flag
        self._backend.set_overwrite(holder.id, rule)
