import pytest

from tests.chaos import faults, game


@pytest.mark.parametrize("seed", range(10))
async def test_no_result_card_or_channel_is_lost_to_random_faults(seed, tmp_path):
    happened = await game.play(seed, tmp_path)
    assert any(kind in happened for kind in faults.KINDS)


async def test_with_saving_switched_off_a_kill_is_caught_losing_the_game(tmp_path):
    with pytest.raises(AssertionError, match="The game was lost"):
        await game.play(0, tmp_path, kinds=["kill"], saving=False)
