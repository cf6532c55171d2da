"""Y2: fitting a sentence to one action, so that each word is either accounted for or a doubt."""

from blightkeeper.commands.reading.amounts import take_amounts
from blightkeeper.commands.reading.directions import has_stakes, vet_cue
from blightkeeper.commands.reading.draft import FATAL, GRAVE, SLIGHT, SOME, Draft
from blightkeeper.commands.reading.lexicon import TIME, UNKEPT
from blightkeeper.commands.reading.sentence import Piece
from blightkeeper.commands.reading.small_words import (
    ARTICLE,
    BUT,
    DEALS,
    NOT,
    QUESTION,
    ROLLING,
    SCALING,
    YES,
)
from blightkeeper.commands.reading.subjects import take_who
from blightkeeper.commands.reading.tokens import stems_of
from blightkeeper.commands.reading.values import take_keyed_text, take_new_place, take_stray_text, take_values
from blightkeeper.commands.words import written

MISSING = 2.5
_BIT = 0.1
_ASKING = ("is", "do", "should")
"""As the first word, these make a question."""


def is_worth_fitting(draft: Draft) -> bool:
    """Not if no word speaks for the action, while some word that it cannot use speaks for another."""
    telling = draft.sentence.lexicon.telling
    if draft.strength or draft.entry.words.at_a_name:
        return True
    return not any(p.is_stray and p.token.stem in telling and p.token.stem != "roll" for p in draft.pieces)


def fit(draft: Draft) -> Draft:
    take_keyed_text(draft)
    take_values(draft)
    take_amounts(draft)
    take_new_place(draft)
    take_who(draft)
    _take_rolling(draft)
    take_stray_text(draft)
    vet_cue(draft)
    for at, piece in enumerate(draft.pieces):
        _vet_spelling(draft, piece)
        if not piece.used:
            _account_for(draft, at, piece)
    _put_time_together(draft)
    _vet_whole(draft)
    return draft


def _take_rolling(draft: Draft) -> None:
    """`roll` goes with whatever is a roll, but `roll damage` is not to take it."""
    is_a_roll = draft.action.rolls and (not draft.entry.moves or "dc" in draft.given)
    for piece in draft.pieces:
        if (is_a_roll and piece.is_stray and piece.token.stem in ROLLING) or (
            piece.token.stem in (*ROLLING, "check", "test") and has_stakes(draft)
        ):
            piece.used = True


def _vet_spelling(draft: Draft, piece: Piece) -> None:
    sentence = draft.sentence
    for at in range(piece.start, piece.end) if piece.sense else ():
        if (
            at in sentence.misspelt
            and piece.sense
            and piece.sense.also
            and not (piece.sense.is_telling or piece.sense.keys)
        ):
            draft.left_over(SLIGHT + _BIT, piece)
        elif meant := sentence.misspelt.get(at):
            weight = SLIGHT if draft.has_verb or len(draft.pieces) > 1 else FATAL
            draft.doubt(weight, f"There is no word “{sentence.typed(at, at + 1)}”. Did you mean {meant}?")
        elif draft.action.drastic and sentence.tokens[at].stem not in sentence.stems[at]:
            draft.doubt(SLIGHT, f"{draft.quote(piece)} is cut short.")


def _account_for(draft: Draft, at: int, piece: Piece) -> None:
    sense, kinds, reads = piece.sense, piece.kinds, draft.action.reads
    lexicon = draft.sentence.lexicon
    if draft.amounts and draft.action.rolls and piece.token.text in SCALING.split() and not sense:
        draft.dropped = f"{draft.quote(piece)} cannot be worked out here. Give the amount that is left."
    if sense:
        keys = sense.keys + sense.follows
        if sense.verb or sense.raises or sense.lowers or sense.also or draft.given.keys() & keys:
            return
        if sense.keys and draft.follows(at, NOT, [ARTICLE]):
            return
        if sense.keys and not piece.token.text.endswith("s") and _is_optional_amount(draft, sense.keys[0]):
            return
        if sense.keys and not kinds:
            draft.doubt(2 * SOME, f"{draft.quote(piece)} needs a value.")
            return
    if NOT in kinds:
        following = draft.beside(at, 1, lambda each: ARTICLE in each.kinds)
        keys = following.sense.keys if following and following.sense and not following.sense.verb else []
        if not keys or draft.given.keys() & keys:
            draft.left_over(FATAL, piece)
    elif QUESTION in kinds or (not at and piece.token.stem in _ASKING and piece.token.text != "do"):
        if not reads:
            draft.doubt(SOME, "That is a question, so nothing was played.")
    elif BUT in kinds or YES in kinds or (list(kinds) == [DEALS] and not draft.entry.moves):
        draft.left_over(SOME, piece)
    elif not kinds and not (reads and draft.entry.is_declared and (piece.token.stem,) in lexicon.nouns):
        is_telling = piece.mention or piece.token.stem in lexicon.telling
        draft.left_over(
            (2 * SOME if draft.strength > draft.goes_its_way else GRAVE + SOME + SLIGHT)
            if is_telling
            else SLIGHT + _BIT,
            piece,
        )


def _is_optional_amount(draft: Draft, key: str) -> bool:
    """`a level` is the one level that the action takes anyway."""
    option = draft.action.options.get(key)
    return bool(option and option.positional and option.kind == "whole" and draft.entry.moves)


def _put_time_together(draft: Draft) -> None:
    given = draft.given
    time = " ".join(given.pop(key) + key.removeprefix(TIME) for key in list(given) if key.startswith(TIME))
    for key, option in draft.action.options.items():
        if option.kind == "duration" and (
            time or any(stems_of("turn")[0] == t.stem for t in draft.sentence.tokens)
        ):
            given[key] = time or "1turn"
        elif option.kind == "legs" and (place := given.pop(key, None)) and time:
            given[key] = f"{written(place)}:{time}"


def _vet_whole(draft: Draft) -> None:
    action = draft.action
    for key, option in action.options.items():
        if option.required and key not in draft.given:
            choices = option.describe().get("choices", ())
            if 0 < len(choices) <= 8 and not (draft.undecided and draft.undecided[0] != "who"):
                draft.undecided, draft.given[key] = (key, list(choices)), choices[0]
                draft.doubt(SOME + SLIGHT, f"Say which {key}.")
            else:
                why = f"`{action.command}` needs its {key.replace('_', ' ')}. {option.help}"
                draft.doubt(MISSING if draft.has_verb or draft.goes_its_way else FATAL, why)
    only_edits = not action.options and action.takes and not action.rolls
    if only_edits and all(key.startswith(UNKEPT) for key in draft.given):
        draft.doubt(FATAL, "Say what to change.")
    if action.reads and (draft.weight >= 2 * SOME or (len(draft.doubts) > 1 and not draft.has_verb)):
        draft.doubt(FATAL, "That asks for more than a look.")
    if action.drastic and draft.weight > 2 * SOME:
        draft.doubt(FATAL, "That is too drastic to guess at.")
    if len(draft.who) > 1 and "name" in draft.given:
        draft.doubt(FATAL, "A name is for one character.")
    if not draft.entry.is_declared:
        draft.doubt(SOME, f"`{action.command}` is played only as the reference writes it.")
