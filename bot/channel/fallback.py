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
"""Seconds. Once a request has hung each try gets less time, so that text is reached in 30 s."""
LONGEST_PAUSE, LONG_OUTAGE_PAUSE, RATE_LIMITED_PAUSE = 4.0, 8.0, 25.0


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

STEPS = {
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
    is_lasting: bool = False
    has_hung: bool = False
    has_reposted: bool = False

    def after(self, trouble: Trouble, now: float) -> "Outage":
        is_lasting = trouble is not Trouble.PASSING or now - self.since >= LASTING
        return self._replace(
            trouble=trouble,
            is_lasting=self.is_lasting or is_lasting,
            has_hung=self.has_hung or trouble is Trouble.NO_ANSWER,
        )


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
        """How long the next try may take."""
        outage = self.outage
        is_hurried = outage and outage.has_hung and now - outage.since < HURRY_FOR
        return HURRIED_PATIENCE if is_hurried else PATIENCE

    def pause(self, now: float) -> float:
        """From the start of a try that failed to the start of the next."""
        if self.outage is None:
            return 0.0
        lasted, trouble = now - self.outage.since, self.outage.trouble
        if lasted > HURRY_FOR:
            # Discord bans an address that draws too many 429s.
            return RATE_LIMITED_PAUSE if trouble is Trouble.RATE_LIMITED else LONG_OUTAGE_PAUSE
        return min(lasted, LONGEST_PAUSE) if trouble is Trouble.PASSING else 0.0

    def stepped_up(self, now: float) -> Self:
        """Try the usual way again, if it is time. Of two edits, the second keeps a picture."""
        if self.outage or now < self.step_up_at:
            return self
        wait = min(2 * self.step_up_wait, LONGEST_STEP_UP)
        return replace(self, trying=USUAL, proofs_due=2, step_up_at=now + wait, step_up_wait=wait)

    def failed(self, way: Way, trouble: Trouble, sent: float, now: float) -> Self:
        if way < self.settled:  # A step up that came too soon.
            return replace(self, trying=self.settled, proofs_due=0)
        outage = (self.outage or Outage(sent, trouble)).after(trouble, now)
        return replace(self, trying=_way_after(way, trouble), outage=outage, proofs_due=0)

    def worked(self, way: Way, now: float) -> tuple[Self, str | None]:
        """Also names the step down, if this settles one."""
        if self.outage is None:
            return self._proved(), None
        if way.route is Route.NEW_MESSAGE and not self.outage.has_reposted:
            return self._reposted(way, self.outage), None
        return self._recovered(way, self.outage, now)

    def _proved(self) -> Self:
        if self.proofs_due == 1:
            return replace(self, settled=USUAL, trying=USUAL, proofs_due=0, step_up_at=inf)
        return replace(self, proofs_due=self.proofs_due - 1) if self.proofs_due else self

    def _reposted(self, way: Way, outage: Outage) -> Self:
        """The fault may have been the old message's, or may stop the new one being edited too."""
        form = way.form if way.form > Form.UPLOAD else self.settled.form
        outage = outage._replace(has_reposted=True)
        return replace(self, trying=Way(form), outage=outage, proofs_due=1)

    def _recovered(self, way: Way, outage: Outage, now: float) -> tuple[Self, str | None]:
        calm = replace(self, trying=self.settled, outage=None, proofs_due=0)
        if not outage.is_lasting and now - self.last_lapse > LAPSE_MEMORY:
            return replace(calm, last_lapse=now), None
        if way.route is Route.NEW_MESSAGE:
            needed, step = way, "a new message for each frame"
        else:
            # A route that was only closed, such as a token that was not at hand, is not given up.
            needed, step = max(min(self.trying, way), Way(way.form)), STEPS[way.form]
        if needed <= self.settled:
            return calm, "a new message" if outage.has_reposted else None
        return replace(
            calm, settled=needed, trying=needed, step_up_at=now + self.step_up_wait
        ), step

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


def _way_after(way: Way, trouble: Trouble) -> Way:
    """The next in order, or a later one that the trouble points to."""
    if way == WAYS[-1]:
        return Way(Form.TEXT)
    following = WAYS[WAYS.index(way) + 1]
    match trouble:
        case Trouble.PICTURE_LOST:
            return max(following, Way(Form.UPLOAD))
        case Trouble.PICTURE_BLOCKED:
            return max(following, Way(Form.TEXT))
        case Trouble.MESSAGE_STALE:
            return Way(max(way.form, Form.UPLOAD), Route.NEW_MESSAGE)
    return following
