"""The text of the table's message, phase by phase."""

from bot.display.result import result_lines, slap_time
from bot.display.voice import Voice
from bot.game import rules
from bot.table.between import offers_reactions
from bot.table.state import WINNING, Ending, Paused, Round, Seat, Table
from render.scene import GREY, Face

_MEDALS = ("🥇", "🥈", "🥉")


def lobby_text(table: Table, voice: Voice) -> str:
    options = table.options
    settings = (
        voice.say(f"deck-{options.deck}"),
        voice.say(f"monkeys-{options.monkeys}"),
        voice.say("with-reactions" if offers_reactions(table) else "without-reactions"),
    )
    lines = [
        "## 🐒 Monos",
        voice.say("lobby-rule"),
        "",
        *(_seat_line(table, seat, voice) for seat in table.seats),
        "",
        voice.say("lobby-hint", seated=len(table.seats), most=rules.MOST_PLAYERS),
        "-# " + " · ".join(settings),
    ]
    return "\n".join(lines + _notice(table, voice))


def above_picture(table: Table, voice: Voice) -> str:
    """The last result. It reads the same before and after a flip, so that nothing moves."""
    if table.history:
        lines = result_lines(table.history[-1], voice)
    else:
        lines = [voice.say("first-round", goal=rules.goal(table.cards))]
    return "\n".join(lines + _notice(table, voice))


def question(table: Table, voice: Voice) -> str:
    if isinstance(table.phase, Paused):
        return voice.say("question-paused")
    if not isinstance(table.phase, Round):
        return voice.say("question-flip", name=voice.name(table.seats[table.turn].player))
    pose, top = table.cards.grey_pose, table.cards.pile[0]
    if voice.look.emoji:
        grey, pile = voice.icon(Face(pose, GREY)), voice.icon(Face(*top))
        return voice.say("question-emoji", grey=grey, pile=pile)
    return voice.say("question-names", grey=voice.say(f"pose-{pose}"), pile=voice.card(top))


def ending_text(table: Table, ending: Ending, voice: Voice) -> str:
    champion = rules.champion(table.game) if table.game else None
    if champion is None:
        return voice.say(f"ending-{ending}") + "\n-# " + voice.say("play-again")
    lines = [
        "## " + voice.say("ending-won", name=voice.name(table.seats[champion].player)),
        *_standings(table, voice),
    ]
    right = (v for result in table.history for v in result.verdicts if v.outcome in WINNING)
    if fastest := min(right, key=lambda verdict: verdict.time, default=None):
        name, time = voice.name(fastest.player), slap_time(fastest, voice)
        lines.append(voice.say("fastest-slap", name=name, time=time))
    return "\n".join(lines)


def medal(place: int) -> str:
    return _MEDALS[place] if place < len(_MEDALS) else "🍌"


def _seat_line(table: Table, seat: Seat, voice: Voice) -> str:
    is_host = seat.player.id == table.host
    ahead = voice.head_start(seat.head_start)
    icon = "🐒" if seat.player.is_monkey else "👑" if is_host else "🙂"
    parts = (
        f"{icon} **{voice.name(seat.player)}**",
        voice.say("host") if is_host else "",
        _wins(seat, voice),
        ahead and voice.say("lobby-head-start", time=ahead),
    )
    return " · ".join(filter(None, parts))


def _standings(table: Table, voice: Voice) -> list[str]:
    counts = [len(cards) for cards in table.cards.tableaux]
    lines = []
    for count, seat in sorted(zip(counts, table.seats, strict=True), key=lambda pair: -pair[0]):
        place = sum(other > count for other in counts)
        parts = (voice.say("cards", count=count), _wins(seat, voice))
        who = f"{medal(place)} **{voice.name(seat.player)}**"
        lines.append(" · ".join((who, *filter(None, parts))))
    return lines


def _wins(seat: Seat, voice: Voice) -> str:
    return voice.say("wins", count=seat.wins) if seat.wins else ""


def _notice(table: Table, voice: Voice) -> list[str]:
    if len(table.history) > table.notice_until:
        return []
    sentences = []
    if table.missing:
        names = [voice.say(f"permission-{permission}") for permission in table.missing]
        sentences.append(voice.say("notice-missing", names=voice.list(names), count=len(names)))
    if table.options.reactions and not offers_reactions(table):
        sentences.append(voice.say("notice-buttons-only"))
    return ["-# ⚠️ " + " ".join(sentences)] if sentences else []
