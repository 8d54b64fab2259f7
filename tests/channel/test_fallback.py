"""The way down from pictures to text, with no Discord: a rule says which ways fail."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channel.failures import Trouble
from bot.channel.fallback import USUAL, WAYS, Fallback, Form, Route, Way

EVERY_ROUTE = tuple(Route)
SECONDS = {Trouble.REJECTED: 1, Trouble.PASSING: 3, Trouble.PICTURE_BLOCKED: 1}


class Link:
    def __init__(self, fails, trouble=Trouble.REJECTED, routes=EVERY_ROUTE):
        self.fails, self.trouble, self.routes = fails, trouble, routes
        self.fallback, self.now, self.steps = Fallback(), 0.0, []

    def show(self):
        """One frame outside a round. Returns the ways that were tried."""
        self.fallback, tried = self.fallback.stepped_up(self.now), []
        while len(tried) < 40:
            tried.append(way := self.fallback.next_way(self.routes))
            sent = self.now
            if self.fails(way):
                self.now += SECONDS.get(self.trouble) or self.fallback.patience(sent)
                self.fallback = self.fallback.failed(way, self.trouble, sent, self.now)
                continue
            self.fallback, step = self.fallback.worked(way, self.now)
            self.steps += [step] if step else []
            if not self.fallback.proofs_due:
                return tried
        raise AssertionError(f"Never shown: {tried}")


FAULTS = {
    "the other route": lambda way: way.route is Route.TOKEN,
    "a fresh upload": lambda way: way.form is Form.KEEP,
    "text": lambda way: way.form.has_pictures,
    "a new message for each frame": lambda way: way.route is not Route.NEW_MESSAGE,
}


@pytest.mark.parametrize("step", FAULTS)
@pytest.mark.parametrize("trouble", [Trouble.REJECTED, Trouble.PASSING, Trouble.NO_ANSWER])
def test_a_lasting_fault_costs_one_named_step_and_then_no_more_tries(step, trouble):
    link = Link(FAULTS[step], trouble)
    link.show()
    link.show()
    assert link.steps == [step]
    assert len(link.show()) == 1


@pytest.mark.parametrize("trouble", [Trouble.REJECTED, Trouble.PASSING, Trouble.NO_ANSWER])
def test_text_is_reached_within_thirty_seconds(trouble):
    link = Link(FAULTS["text"], trouble)
    assert link.show()[-1] == Way(Form.TEXT)
    assert link.now < 30


def test_the_order_is_the_other_route_a_fresh_upload_a_new_message_and_text():
    assert Link(FAULTS["text"], Trouble.NO_ANSWER).show() == [
        Way(Form.KEEP, Route.TOKEN),
        Way(Form.KEEP, Route.CHANNEL),
        Way(Form.UPLOAD, Route.TOKEN),
        Way(Form.UPLOAD, Route.CHANNEL),
        Way(Form.UPLOAD, Route.NEW_MESSAGE),
        Way(Form.TEXT, Route.TOKEN),
    ]


def test_a_brief_outage_changes_nothing_that_players_see_and_is_forgotten():
    link = Link(lambda _: link.now < 8, Trouble.PASSING)
    assert all(way.form <= Form.UPLOAD and way.route < Route.NEW_MESSAGE for way in link.show())
    assert (link.show(), link.steps) == ([USUAL], [])


def test_a_new_message_that_can_be_edited_is_all_the_step_that_is_needed():
    posted = []

    def fails(way):
        posted.extend([way] if way.route is Route.NEW_MESSAGE else [])
        return not posted

    link = Link(fails)
    link.show()
    assert (link.show(), link.steps, len(posted)) == ([USUAL], ["a new message"], 1)


def test_a_blocked_picture_goes_straight_to_text():
    assert Link(FAULTS["text"], Trouble.PICTURE_BLOCKED).show() == [USUAL, Way(Form.TEXT)]


def test_a_step_up_waits_a_minute_costs_one_try_if_it_fails_and_then_waits_longer():
    link = Link(FAULTS["text"])
    link.show()
    for wait in (60, 120):
        began = link.now
        link.now = began + wait - 2
        assert link.show() == [Way(Form.TEXT)]
        link.now = began + wait
        assert link.show() == [USUAL, Way(Form.TEXT)]
    link.fails, link.now = lambda _: False, link.now + 240
    assert (link.show(), link.show(), link.steps) == ([USUAL, USUAL], [USUAL], ["text"])


@given(
    broken=st.sets(st.sampled_from(WAYS)),
    routes=st.sampled_from([EVERY_ROUTE, EVERY_ROUTE[1:], EVERY_ROUTE[:1], EVERY_ROUTE[2:]]),
    trouble=st.sampled_from([Trouble.REJECTED, Trouble.PASSING, Trouble.NO_ANSWER]),
    data=st.data(),
)
def test_a_frame_shows_whenever_text_would_by_any_open_route(broken, routes, trouble, data):
    works = Way(Form.TEXT, data.draw(st.sampled_from(routes)))
    link = Link(lambda way: way in broken and way != works, trouble, routes)
    for _ in range(3):
        assert all(way.route in routes for way in link.show())
        link.now += 40
