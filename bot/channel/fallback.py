"""The way down from pictures to text, and back up. Pure: it only decides what to try next."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from math import inf
from typing import NamedTuple, Self

from .failures import Trouble

LASTING = 10.0
"""Server errors that stop sooner than this are no reason to change what players see."""
FIRST_STEP_UP, LONGEST_STEP_UP = 60.0, 960.0
LAPSE_MEMORY = 60.0
PATIENCE, HURRIED_PATIENCE, HURRY_FOR = 10.0, 4.0, 30.0
"""Seconds. After one failure each try gets less time, so that text is reached within 30 s."""


class Form(IntEnum):
    KEEP = auto()
    """A picture that the message already shows is not uploaded again."""
    UPLOAD = auto()
    NO_EMOJI = auto()
    TEXT = auto()
    TEXT_NO_EMOJI = auto()

    @property
    def has_pictures(self) -> bool:
        return self < Form.TEXT

    @property
    def has_emoji(self) -> bool:
        return self not in (Form.NO_EMOJI, Form.TEXT_NO_EMOJI)


class Route(IntEnum):
    TOKEN = auto()
    """An edit through an interaction's `@original`, which is outside the global rate limit."""
    CHANNEL = auto()
    NEW_MESSAGE = auto()


class Way(NamedTuple):
    """One way to show a frame. Of two ways, the lesser is the better."""

    form: Form
    route: Route = Route.TOKEN


WAYS = tuple(Way(form, route) for form in Form for route in Route)
USUAL = WAYS[0]

_STEPS = {
    Form.KEEP: "the other route",
    Form.UPLOAD: "a fresh upload",
    Form.NO_EMOJI: "no card emoji",
    Form.TEXT: "text",
    Form.TEXT_NO_EMOJI: "text, with no card emoji",
}


class Outage(NamedTuple):
    """An unbroken run of failures."""

    since: float
    trouble: Trouble
    is_lasting: bool
    has_reposted: bool = False


@dataclass(frozen=True, slots=True)
class Fallback:
    settled: Way = USUAL
    """The best way that is known to work."""
    trying: Way = USUAL
    """The next try uses this way, or the first after it that is open."""
    outage: Outage | None = None
    proofs_due: int = 0
    """How many more edits must work before `trying` is trusted with a flip."""
    last_lapse: float = -inf
    """When there was last an outage too brief to step down for."""
    step_up_at: float = inf
    step_up_wait: float = FIRST_STEP_UP

    def next_way(self, routes: Collection[Route]) -> Way | None:
        """Given the routes that are open now. After the last way, those of its form come again."""
        ways = [way for way in WAYS if way.route in routes and self._is_worth_trying(way, routes)]
        again = (way for way in ways if way.form is ways[-1].form)
        return next((way for way in ways if way >= self.trying), None) or next(again, None)

    def patience(self, now: float) -> float:
        is_hurried = self.outage is not None and now - self.outage.since < HURRY_FOR
        return HURRIED_PATIENCE if is_hurried or self.trying < self.settled else PATIENCE

    def stepped_up(self, now: float) -> Self:
        """Try the usual way again, if it is time. Of two edits, the second keeps a picture."""
        if self.outage or now < self.step_up_at:
            return self
        wait = min(2 * self.step_up_wait, LONGEST_STEP_UP)
        return replace(self, trying=USUAL, proofs_due=2, step_up_at=now + wait, step_up_wait=wait)

    def failed(self, way: Way, trouble: Trouble, sent: float, now: float) -> Self:
        if way < self.settled:
            return replace(self, trying=self.settled, proofs_due=0)
        outage = self.outage or Outage(sent, trouble, is_lasting=False)
        is_lasting = (
            outage.is_lasting or trouble is not Trouble.PASSING or now - outage.since >= LASTING
        )
        after = WAYS[min(WAYS.index(way) + 1, len(WAYS) - 1)]
        if trouble is Trouble.PICTURE_LOST:
            after = max(after, Way(Form.UPLOAD))
        elif trouble is Trouble.PICTURE_BLOCKED:
            after = max(after, Way(Form.TEXT))
        elif trouble is Trouble.MESSAGE_STALE:
            after = Way(max(way.form, Form.UPLOAD), Route.NEW_MESSAGE)
        elif way == WAYS[-1]:
            after = Way(Form.TEXT)
        outage = outage._replace(trouble=trouble, is_lasting=is_lasting)
        return replace(self, trying=after, outage=outage, proofs_due=0)

    def worked(self, way: Way, now: float) -> tuple[Self, str | None]:
        """Also names the step down, if this settles one."""
        outage = self.outage
        if outage is None:
            return self._proved(), None
        if way.route is Route.NEW_MESSAGE and not outage.has_reposted:
            # The fault may have been the old message's, or may stop this one being edited too.
            form = way.form if way.form > Form.UPLOAD else self.settled.form
            outage = outage._replace(has_reposted=True)
            return replace(self, trying=Way(form), outage=outage, proofs_due=1), None
        calm = replace(self, trying=self.settled, outage=None, proofs_due=0)
        if not outage.is_lasting and now - self.last_lapse > LAPSE_MEMORY:
            return replace(calm, last_lapse=now), None
        # A route that was only closed, such as a token that was not at hand, is not given up.
        needed = max(self.trying, Way(way.form)) if way >= self.trying else Way(way.form)
        if way.route is Route.NEW_MESSAGE:
            needed = way
        if needed <= self.settled:
            return calm, "a new message" if outage.has_reposted else None
        step = (
            "a new message for each frame" if way.route is Route.NEW_MESSAGE else _STEPS[way.form]
        )
        step_up_at = now + self.step_up_wait
        return replace(calm, settled=needed, trying=needed, step_up_at=step_up_at), step

    def _proved(self) -> Self:
        if self.proofs_due == 1:
            return type(self)()
        return replace(self, proofs_due=self.proofs_due - 1) if self.proofs_due else self

    def _is_worth_trying(self, way: Way, routes: Collection[Route]) -> bool:
        is_choice_to_post = way.route is Route.NEW_MESSAGE and len(routes) > 1
        if way == self.settled:
            return True
        if way.form <= max(self.settled.form, Form.UPLOAD) and not is_choice_to_post:
            return True
        # The rest change what players see, so they need a reason.
        if self.outage is None or not self.outage.is_lasting:
            return False
        if is_choice_to_post and way.form is not Form.TEXT:
            return way.form is Form.UPLOAD and not self.outage.has_reposted
        return way.form.has_emoji or self.outage.trouble is Trouble.REJECTED
