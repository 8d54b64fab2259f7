"""One gateway connection: whether it is up, and how its arrivals map onto Discord's clock."""

from collections import deque
from statistics import median

from discord.utils import DISCORD_EPOCH

from bot.table.events import FlipShown
from bot.table.state import Opening

SAMPLES = 50
# Two clocks drift apart by some milliseconds a minute, so old samples mislead.
SAMPLE_LIFETIME = 900.0


def stamp_of(snowflake: int) -> int:
    """Unix milliseconds. The lower bits rank Discord's workers, not players."""
    return (snowflake >> 22) + DISCORD_EPOCH


class Shard:
    def __init__(self) -> None:
        self.online = True
        self._samples: deque[tuple[float, float]] = deque(maxlen=SAMPLES)

    def observe(self, interaction_id: int, arrived: float) -> None:
        # Events that are replayed before a resume completes say nothing about the usual delay.
        if self.online:
            self._samples.append((arrived, arrived - stamp_of(interaction_id) / 1000))

    def drop(self) -> None:
        """The next connection has its own delay, and the host may have slept meanwhile."""
        self.online = False
        self._samples.clear()

    def flip_shown(self, frame: int, sent: float, returned: float, stamp: int | None) -> FlipShown:
        """When a round opened, from its edit's `edited_timestamp` and when that edit was sent."""
        offsets = [offset for arrived, offset in self._samples if arrived > sent - SAMPLE_LIFETIME]
        if not offsets:
            return FlipShown(frame, Opening(sent, stamp), delay=0)
        offset = median(offsets)
        sent_stamp = round((sent - offset) * 1000)
        stamp = sent_stamp if stamp is None else max(stamp, sent_stamp)
        opened = stamp / 1000 + offset
        # The offset includes the gateway's delay; the edit cannot have come after its own reply.
        return FlipShown(frame, Opening(opened, stamp), delay=min(opened, returned) - sent)
