"""Reading a message's JSON."""

from collections.abc import Iterator

from .records import Json

_TEXT_DISPLAY = 10


def walk(holder: Json) -> Iterator[Json]:
    """Every component in a message or a component, in the order shown."""
    for component in holder.get("components", ()):
        yield component
        yield from walk(component)
        if accessory := component.get("accessory"):
            yield accessory


def text_of(message: Json) -> str:
    displays = (part["content"] for part in walk(message) if part["type"] == _TEXT_DISPLAY)
    return "\n".join(filter(None, [message.get("content"), *displays]))
