"""Discord's messages, cut down to what the page draws."""

from collections.abc import Iterator

from discord import MessageFlags
from yarl import URL

from ..display.words import say
from ..simulator import Json


def page_message(message: Json, language: str) -> Json:
    flags = message["flags"]
    asker = message.get("interaction_metadata", {}).get("user")
    # A Components V2 message shows only the attachments that its components name.
    loose = [] if flags & MessageFlags.components_v2.flag else message["attachments"]
    return {
        "id": message["id"],
        "private": is_private(message),
        "thinking": bool(flags & MessageFlags.loading.flag),
        "reply_to": asker and say(language, "demo-reply-to", name=asker["global_name"]),
        "content": message["content"],
        "pictures": [_picture(file["url"], file.get("description")) for file in loose],
        "components": [_for_the_page(component) for component in message["components"]],
        "reactions": [
            {"emoji": each["emoji"]["name"], "count": each["count"], "mine": each["me"]}
            for each in message["reactions"]
        ],
    }


def is_private(message: Json) -> bool:
    return bool(message["flags"] & MessageFlags.ephemeral.flag)


def custom_ids(holder: Json) -> Iterator[str]:
    """The ids of the buttons in a message or a component."""
    for component in holder.get("components", ()):
        if "custom_id" in component:
            yield component["custom_id"]
        yield from custom_ids(component)


def _for_the_page(component: Json) -> Json:
    if "items" in component:
        items = [
            _picture(item["media"]["url"], item.get("description")) for item in component["items"]
        ]
        return component | {"items": items}
    if "components" in component:
        return component | {"components": list(map(_for_the_page, component["components"]))}
    if emoji_id := (component.get("emoji") or {}).get("id"):
        # discord.py sends it as a number, which JavaScript would round.
        return component | {"emoji": component["emoji"] | {"id": str(emoji_id)}}
    return component


def _picture(url: str, description: str | None) -> Json:
    return {"url": URL(url).raw_path, "description": description or ""}
