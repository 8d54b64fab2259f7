"""The parts of a Components V2 message, as Discord's own JSON.

discord.py's classes for these cost more to build than a frame costs to draw, and refer to each
other in cycles that the garbage collector must then stall the loop to find.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord
from discord import ButtonStyle, ComponentType

from ..render import Scene

Component: TypeAlias = dict[str, Any]

GOLD = 0xFFC93C
BUTTONS_PER_ROW = 5


@dataclass(frozen=True, slots=True)
class Picture:
    """Not drawn until it is sent, since a message that already shows the scene can keep it."""

    scene: Scene
    description: str


Content: TypeAlias = Sequence[Component | Picture]
"""A whole message, top to bottom."""


def text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": content}


def button(
    custom_id: str,
    label: str,
    emoji: str | discord.PartialEmoji | None = None,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> Component:
    component: Component = {
        "type": ComponentType.button.value,
        "style": style.value,
        "custom_id": custom_id,
        "label": label,
        "disabled": not enabled,
    }
    if emoji:
        component["emoji"] = {"name": emoji} if isinstance(emoji, str) else emoji.to_dict()
    return component


def row(*buttons: Component) -> Component:
    return {"type": ComponentType.action_row.value, "components": list(buttons)}


def rows(buttons: Sequence[Component]) -> list[Component]:
    starts = range(0, len(buttons), BUTTONS_PER_ROW)
    return [row(*buttons[start : start + BUTTONS_PER_ROW]) for start in starts]


def container(*components: Component) -> Component:
    return {
        "type": ComponentType.container.value,
        "accent_color": GOLD,
        "components": list(components),
    }


def gallery(filename: str, description: str) -> Component:
    """One picture: Discord crops two in a gallery into a mosaic."""
    item = {"media": {"url": f"attachment://{filename}"}, "description": description}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


class View(discord.ui.LayoutView):
    """Hands ready-made components to discord.py. It is stopped, so discord.py never stores it."""

    def __init__(self, *components: Component) -> None:
        super().__init__(timeout=None)
        self._components = list(components)
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def ids_on(message: discord.Message) -> set[str]:
    """The `custom_id` of each button on a message that Discord sent us."""
    buttons = (part for part in _walk(message.components) if isinstance(part, discord.Button))
    return {button.custom_id for button in buttons if button.custom_id}


def _walk(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))
