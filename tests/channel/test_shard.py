import pytest
from discord.utils import DISCORD_EPOCH

from bot.channel.shard import Shard

NOON = DISCORD_EPOCH + 1_000_000


def observed(*delays):
    """A shard whose host clock read 100 at Discord's noon."""
    shard = Shard()
    for delay in delays:
        shard.observe((NOON - DISCORD_EPOCH) << 22, 100 + delay)
    return shard


def opening(shard, stamp, sent=110.0):
    shown = shard.flip_shown(1, sent, sent + 5, stamp)
    return pytest.approx(shown.opening.at, abs=1e-3), shown.opening.stamp


def test_a_round_opens_at_the_edits_time_mapped_by_the_median_delay():
    assert opening(observed(0.05, 0.06, 9.0), NOON + 10_200) == (110.26, NOON + 10_200)


def test_only_the_last_fifty_interactions_count():
    assert opening(observed(*[0.5] * 60, *[0.1] * 26), NOON + 10_200)[0] == 110.3


@pytest.mark.parametrize("stamp", [None, NOON])
def test_a_time_that_is_null_or_older_than_the_send_gives_way_to_the_sends(stamp):
    assert opening(observed(0.06), stamp) == (110, NOON + 9_940)


def test_with_no_interaction_yet_the_send_is_mapped_to_the_edits_time():
    assert opening(observed(), NOON) == (110, NOON)


def test_with_no_interaction_yet_a_flip_is_as_late_as_its_reply():
    assert observed().flip_shown(1, 110, 115, NOON).delay == 5


def test_replayed_interactions_are_not_samples():
    shard = observed(0.06)
    shard.online = False
    shard.observe((NOON - DISCORD_EPOCH) << 22, 105)
    assert opening(shard, NOON + 10_200) == (110.26, NOON + 10_200)


def test_samples_from_before_the_host_slept_are_discarded():
    an_hour_on = NOON + 3_600_000
    assert opening(observed(0.06), an_hour_on) == (110, an_hour_on)
