"""One gateway connection: whether it is up, and how its arrivals map onto Discord's clock."""

from collections import deque
from statistics import median

from discord.utils import DISCORD_EPOCH

from ..table.events import FlipShown
from ..table.state import Opening

SAMPLES = 50
LONGEST_GATEWAY_DELAY = 5.0


def stamp_of(snowflake: int) -> int:
    """Unix milliseconds. The lower bits rank Discord's workers, not players."""
    return (snowflake >> 22) + DISCORD_EPOCH


class Shard:
    def __init__(self) -> None:
        self.online = True
        self._offsets: deque[float] = deque(maxlen=SAMPLES)

    def observe(self, interaction_id: int, arrived: float) -> None:
        # Events that are replayed before a resume completes say nothing about the usual delay.
        if self.online:
            self._offsets.append(arrived - stamp_of(interaction_id) / 1000)

    def flip_shown(self, frame: int, sent: float, returned: float, stamp: int | None) -> FlipShown:
        """When a round opened, from its edit's `edited_timestamp` and when that edit was sent."""
        if self._offsets:
            offset = median(self._offsets)
            sent_stamp = round((sent - offset) * 1000)
            opened_stamp = sent_stamp if stamp is None else max(stamp, sent_stamp)
            opened = opened_stamp / 1000 + offset
            if opened < returned + LONGEST_GATEWAY_DELAY:
                # The offset includes the gateway's delay, but no edit comes after its own reply.
                delay = min(opened, returned) - sent
                return FlipShown(frame, Opening(opened, opened_stamp), delay)
            self._offsets.clear()  # The host has slept, and its clock stood still meanwhile.
        return FlipShown(frame, Opening(sent, stamp), delay=returned - sent)
