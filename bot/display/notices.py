"""What stands in the bot's way in a channel, and the remedy."""

from typing import NamedTuple

from .words import say, say_list

BUTTONS_ONLY = "buttons_only"
_NOT_PERMISSIONS = ("not_in_server", "not_in_thread", BUTTONS_ONLY)


class Notice(NamedTuple):
    obstacles: tuple[str, ...] = ()
    invite_link: str = ""

    def text(self, language: str) -> str:
        permissions = [
            say(language, f"permission-{name}")
            for name in self.obstacles
            if name not in _NOT_PERMISSIONS
        ]
        sentences = [
            say(language, f"notice-{name}", url=self.invite_link)
            for name in _NOT_PERMISSIONS
            if name in self.obstacles
        ]
        if permissions:
            names = say_list(language, permissions)
            sentences.insert(
                0, say(language, "notice-missing", names=names, count=len(permissions))
            )
        return " ".join(sentences)
