"""The pieces of the strip: the question in a round, and a caption between rounds."""

from . import pieces
from .colours import CREAM, WOOD
from .layout import Box
from .lettering import HEADING_SIZES, fit_words
from .pieces import ASKING, TELLING, Composition, Patch, Piece, Stamp
from .scene import Caption, Question
from .sizes import LARGE_CARD, SIGN_OF_SUM, STACK_DEPTH, STRIP_HEIGHT, STRIP_WIDTH

_STRIP = Box(0, 0, STRIP_WIDTH, STRIP_HEIGHT)
_CARD_TOP = (STRIP_HEIGHT - LARGE_CARD) // 2
_MARGIN = 14
_GAP = 32


def compose_question(question: Question) -> Composition:
    middle = STRIP_WIDTH // 2
    grey_left, pile_left = middle - _GAP - LARGE_CARD, middle + _GAP
    room = grey_left - STACK_DEPTH - 2 * _MARGIN
    words = question.pose_word, question.colour_word
    size = min(fit_words(word, HEADING_SIZES, room).size for word in words)
    laid: list[Piece] = [
        Patch(_STRIP, CREAM),
        *pieces.grey_stack(question.pose, grey_left, _CARD_TOP),
        Stamp("plus", middle - SIGN_OF_SUM // 2, (STRIP_HEIGHT - SIGN_OF_SUM) // 2),
        *pieces.pile(question.pile, LARGE_CARD, pile_left, _CARD_TOP),
    ]
    pose, colour = (fit_words(word, (size,), room) for word in words)
    for line, left in ((pose, _MARGIN + room - pose.width), (colour, STRIP_WIDTH - _MARGIN - room)):
        laid.append(
            pieces.centred(line, ASKING, _STRIP._replace(left=left, right=left + line.width))
        )
    return Composition(STRIP_WIDTH, STRIP_HEIGHT, laid)


def compose_caption(caption: Caption) -> Composition:
    """Dark where a question is light, and with nothing where its cards lie, so nobody slaps."""
    words_box = _STRIP._replace(left=LARGE_CARD + 2 * _GAP, right=STRIP_WIDTH - _GAP)
    words = pieces.fitted(caption.words, HEADING_SIZES, TELLING, words_box)
    laid: list[Piece] = [Patch(_STRIP, WOOD), words]
    if caption.wanted:
        laid += pieces.wanted_card(caption.wanted, "wood", _GAP, _CARD_TOP)
    else:
        laid.append(Stamp(f"mascot {caption.mascot}", _GAP, _CARD_TOP))
    return Composition(STRIP_WIDTH, STRIP_HEIGHT, laid)
