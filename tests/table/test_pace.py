import pytest

from bot.table import events, summary
from bot.table.pace import Pace
from bot.table.state import Level
from tests.table.driver import ANA, BO, TableDriver


@pytest.mark.parametrize(
    ("pace", "times"),
    [
        (Pace.BRISK, [30, 2, 4, 3, 10]),
        (Pace.NORMAL, [30, 2, 8, 4, 20]),
        (Pace.RELAXED, [30, 4, 30, 6, 60]),
    ],
)
def test_each_pace_has_its_times(pace, times):
    game = TableDriver(6, pace=pace, monkeys=Level.ASLEEP)
    waits = []

    def time_flip():
        waits.append(game.next_round())
        game.click(game.table.playing(game.table.turn)[0], game.answer)
        game.result()

    time_flip()
    game.do(events.Flip(game.table.turn))
    time_flip()
    time_flip()
    game.do(events.Leave(game.table.turn))
    waits.append(game.next_round())
    game.result()
    assert [*waits, round(game.now - game.flipped, 3)] == times


def plans(rounds=1, **options):
    games = [TableDriver(1, seed=seed, **options) for seed in range(rounds)]
    for game in games:
        game.flip()
    return [plan.time for game in games for plan in game.table.phase.plans]


def test_monkeys_take_twice_as_long_at_a_relaxed_pace():
    assert plans(pace=Pace.RELAXED) == pytest.approx([2 * time for time in plans()], abs=1)


def test_no_monkey_slaps_after_a_brisk_round_has_run_out():
    assert max(plans(400, pace=Pace.BRISK)) < 10_000 <= max(plans(400))


def test_two_people_duel_past_a_sleeping_monkey_and_the_game_is_ranked():
    game = TableDriver(2, monkeys=Level.ASLEEP)
    game.flip()
    game.click(BO, game.answer, at=19)
    assert game.result().winning.player.id == BO
    table = game.play_out(ANA).table
    assert {v.player.id for result in table.history for v in result.verdicts} == {ANA, BO}
    assert summary.is_ranked(table)
