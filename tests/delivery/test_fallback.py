"""The way down from pictures to text, with no Discord: a rule says which strategies fail."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.delivery.failures import Failure
from bot.delivery.fallback import STRATEGIES, USUAL, ContentLevel, Fallback, Route, Strategy

EVERY_ROUTE = tuple(Route)
SECONDS = {Failure.REJECTED: 1, Failure.TRANSIENT: 3, Failure.PICTURE_BLOCKED: 1}


class Link:
    def __init__(self, fails, failure=Failure.REJECTED, routes=EVERY_ROUTE):
        self.fails, self.failure, self.routes = fails, failure, routes
        self.fallback, self.now, self.steps = Fallback(), 0.0, []

    def show(self):
        """One frame outside a round. Returns the strategies that were tried."""
        self.fallback, tried = self.fallback.stepped_up(self.now), []
        while len(tried) < 40:
            tried.append(strategy := self.fallback.next_strategy(self.routes))
            sent = self.now
            if self.fails(strategy):
                self.now += SECONDS.get(self.failure) or self.fallback.timeout(sent)
                self.fallback = self.fallback.failed(strategy, self.failure, sent, self.now)
                continue
            self.fallback, step = self.fallback.worked(strategy, self.now)
            self.steps += [step] if step else []
            if not self.fallback.successes_needed:
                return tried
        raise AssertionError(f"Never shown: {tried}")


FAULTS = {
    "the other route": lambda strategy: strategy.route is Route.TOKEN,
    "a fresh upload": lambda strategy: strategy.level is ContentLevel.KEEP,
    "text": lambda strategy: strategy.level.has_pictures,
    "a new message for each frame": lambda strategy: strategy.route is not Route.NEW_MESSAGE,
}


@pytest.mark.parametrize("step", FAULTS)
@pytest.mark.parametrize("failure", [Failure.REJECTED, Failure.TRANSIENT, Failure.NO_ANSWER])
def test_a_lasting_fault_costs_one_named_step_and_then_no_more_tries(step, failure):
    link = Link(FAULTS[step], failure)
    link.show()
    link.show()
    assert link.steps == [step]
    assert len(link.show()) == 1


@pytest.mark.parametrize("failure", [Failure.REJECTED, Failure.TRANSIENT, Failure.NO_ANSWER])
def test_text_is_reached_within_thirty_seconds(failure):
    link = Link(FAULTS["text"], failure)
    assert link.show()[-1] == Strategy(ContentLevel.TEXT)
    assert link.now < 30


def test_the_order_is_the_other_route_a_fresh_upload_a_new_message_and_text():
    assert Link(FAULTS["text"], Failure.NO_ANSWER).show() == [
        Strategy(ContentLevel.KEEP, Route.TOKEN),
        Strategy(ContentLevel.KEEP, Route.CHANNEL),
        Strategy(ContentLevel.UPLOAD, Route.TOKEN),
        Strategy(ContentLevel.UPLOAD, Route.CHANNEL),
        Strategy(ContentLevel.UPLOAD, Route.NEW_MESSAGE),
        Strategy(ContentLevel.TEXT, Route.TOKEN),
    ]


def test_a_brief_outage_changes_nothing_that_players_see_and_is_forgotten():
    link = Link(lambda _: link.now < 8, Failure.TRANSIENT)
    assert all(
        strategy.level <= ContentLevel.UPLOAD and strategy.route < Route.NEW_MESSAGE
        for strategy in link.show()
    )
    assert (link.show(), link.steps) == ([USUAL], [])


def test_a_new_message_that_can_be_edited_is_all_the_step_that_is_needed():
    posted = []

    def fails(strategy):
        posted.extend([strategy] if strategy.route is Route.NEW_MESSAGE else [])
        return not posted

    link = Link(fails)
    link.show()
    assert (link.show(), link.steps, len(posted)) == ([USUAL], ["a new message"], 1)


def test_a_blocked_picture_goes_straight_to_text():
    assert Link(FAULTS["text"], Failure.PICTURE_BLOCKED).show() == [
        USUAL,
        Strategy(ContentLevel.TEXT),
    ]


def test_a_step_up_waits_a_minute_costs_one_try_if_it_fails_and_then_waits_longer():
    link = Link(FAULTS["text"])
    link.show()
    for wait in (60, 120):
        began = link.now
        link.now = began + wait - 2
        assert link.show() == [Strategy(ContentLevel.TEXT)]
        link.now = began + wait
        assert link.show() == [USUAL, Strategy(ContentLevel.TEXT)]
    link.fails, link.now = lambda _: False, link.now + 240
    assert (link.show(), link.show(), link.steps) == ([USUAL, USUAL], [USUAL], ["text"])


@given(
    broken=st.sets(st.sampled_from(STRATEGIES)),
    routes=st.sampled_from([EVERY_ROUTE, EVERY_ROUTE[1:], EVERY_ROUTE[:1], EVERY_ROUTE[2:]]),
    failure=st.sampled_from([Failure.REJECTED, Failure.TRANSIENT, Failure.NO_ANSWER]),
    data=st.data(),
)
def test_a_frame_shows_whenever_text_would_by_any_open_route(broken, routes, failure, data):
    works = Strategy(ContentLevel.TEXT, data.draw(st.sampled_from(routes)))
    link = Link(lambda strategy: strategy in broken and strategy != works, failure, routes)
    for _ in range(3):
        assert all(strategy.route in routes for strategy in link.show())
        link.now += 40
