"""The text of the table's message, phase by phase."""

from ..game import rules
from ..game.cards import Game
from ..render import GREY, Face
from ..table.between import offers_reactions
from ..table.state import WINNING, Ending, Paused, Player, Round, Seat, Table
from .result import result_lines, slap_time
from .wording import CardWording, Wording

_MEDALS = ("🥇", "🥈", "🥉")


def lobby_text(table: Table, wording: Wording) -> str:
    options = table.options
    settings = (
        wording.say(f"deck-{options.deck}"),
        wording.say(f"monkeys-{options.monkeys}"),
        wording.say("with-reactions" if offers_reactions(table) else "without-reactions"),
    )
    lines = [
        "## 🐒 Monos",
        wording.say("lobby-rule"),
        "",
        *(_seat_line(table, seat, wording) for seat in table.seats),
        "",
        wording.say("lobby-hint", seated=len(table.seats), most=rules.MOST_PLAYERS),
        "-# " + " · ".join(settings),
    ]
    return "\n".join(lines + _notice(table, wording))


def above_picture(table: Table, wording: Wording) -> str:
    """The last result. It reads the same before and after a flip, so that nothing moves."""
    if table.history:
        lines = result_lines(table.history[-1], wording)
    else:
        lines = [wording.say("first-round", goal=rules.goal(table.dealt_game))]
    return "\n".join(lines + _notice(table, wording))


def question(table: Table, wording: Wording) -> str:
    if isinstance(table.phase, Paused):
        return wording.say("question-paused")
    if not isinstance(table.phase, Round):
        return wording.say("question-flip", name=wording.name(table.seats[table.turn].player))
    return flip_question(table.dealt_game, wording)


def flip_question(game: Game, wording: CardWording) -> str:
    pose, top = game.grey_pose, game.pile[0]
    if wording.features.emoji:
        grey, pile = wording.icon(Face(pose, GREY)), wording.icon(Face(*top))
        return wording.say("question-emoji", grey=grey, pile=pile)
    return wording.say("question-names", grey=wording.say(f"pose-{pose}"), pile=wording.card(top))


def ending_text(table: Table, ending: Ending, wording: Wording) -> str:
    champion = rules.champion(table.game) if table.game else None
    if champion is None:
        return wording.say(f"ending-{ending}") + "\n-# " + wording.say("play-again")
    lines = [
        "## " + wording.say("ending-won", name=wording.name(table.seats[champion].player)),
        *_standings(table, wording),
    ]
    right = (v for result in table.history for v in result.verdicts if v.outcome in WINNING)
    if fastest := min(right, key=lambda verdict: verdict.time, default=None):
        name, time = wording.name(fastest.player), slap_time(fastest, wording)
        lines.append(wording.say("fastest-slap", name=name, time=time))
    return "\n".join(lines)


def medal(place: int) -> str:
    return _MEDALS[place] if place < len(_MEDALS) else "🍌"


def _seat_line(table: Table, seat: Seat, wording: Wording) -> str:
    is_host = seat.player.id == table.host
    ahead = wording.head_start(table.participant(seat.player).head_start)
    icon = "🐒" if seat.player.is_monkey else "👑" if is_host else "🙂"
    parts = (
        f"{icon} **{wording.name(seat.player)}**",
        wording.say("host") if is_host else "",
        _wins(table, seat.player, wording),
        ahead and wording.say("lobby-head-start", time=ahead),
    )
    return " · ".join(filter(None, parts))


def _standings(table: Table, wording: Wording) -> list[str]:
    counts = [len(cards) for cards in table.dealt_game.tableaux]
    lines = []
    for count, seat in sorted(zip(counts, table.seats, strict=True), key=lambda pair: -pair[0]):
        place = sum(other > count for other in counts)
        parts = (wording.say("cards", count=count), _wins(table, seat.player, wording))
        who = f"{medal(place)} **{wording.name(seat.player)}**"
        lines.append(" · ".join((who, *filter(None, parts))))
    return lines


def _wins(table: Table, player: Player, wording: Wording) -> str:
    wins = table.participant(player).wins
    return wording.say("wins", count=wins) if wins else ""


def _notice(table: Table, wording: Wording) -> list[str]:
    if len(table.history) > table.notice_until:
        return []
    sentences = []
    if table.missing:
        names = [wording.say(f"permission-{permission}") for permission in table.missing]
        sentences.append(wording.say("notice-missing", names=wording.list(names), count=len(names)))
    if table.options.reactions and not offers_reactions(table):
        sentences.append(wording.say("notice-buttons-only"))
    return ["-# ⚠️ " + " ".join(sentences)] if sentences else []
