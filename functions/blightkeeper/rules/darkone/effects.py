"""What the Dark One's taint means for a character right now."""

from collections.abc import Iterator

from blightkeeper.engine import questions
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import plural
from blightkeeper.engine.questions import Effect, Gauge, Offer, Profile, Rank
from blightkeeper.rules.core.rests import has_rested
from blightkeeper.rules.core.sheet import ALIGNMENTS
from blightkeeper.rules.darkone.state import DARKONE, Stain
from blightkeeper.rules.darkone.tables import (
    CLAIMED,
    COOLED,
    CORRUPTED,
    DC_PER_POINT,
    DEITY,
    LOST,
    MARKS,
    PENANCES,
)

_NO_LONGER_GOOD = {"LG": "LN", "NG": "N", "CG": "CN"}
_AHEAD = {
    COOLED: "a good alignment becomes neutral",
    CORRUPTED: "visibly corrupted, and past the help of a vigil",
    CLAIMED: "evil, and a worshipper of the Dark One",
    LOST: "lost to the dark, and played by the GM",
}


@DARKONE.on(questions.STATE_KEYS)
def state_keys(game: Game, who: Character) -> Json:
    state = who.state(Stain)
    penance = state.penance
    return {
        "points": state.points,
        "penance": penance and {"kind": penance["kind"], "days": penance.get("days")},
        "note": penance and penance.get("note"),
    }


@DARKONE.on(questions.FIX_VALUES)
def fix_values(game: Game, who: Character) -> Json:
    penance = who.state(Stain).penance or {}
    return {"penance": penance.get("kind"), "days": penance.get("days")}


def _darkened(alignment: str | None, points: int) -> str | None:
    """N3: the law-chaos half never changes. Where the sheet gives none, it is neutral."""
    if points >= CLAIMED:
        return f"{(alignment or 'N')[0]}E"
    return _NO_LONGER_GOOD.get(alignment, alignment) if alignment and points >= COOLED else alignment


@DARKONE.on(questions.PROFILE)
def mark(who: Character, profile: Profile) -> None:
    """N3: the points darken the alignment, and at last take the character."""
    if (points := who.state(Stain).points) < COOLED:
        return
    profile.alignment = _darkened(profile.alignment, points)
    if points >= CLAIMED:
        profile.deity = DEITY
    if points >= LOST:
        profile.controller = "gm"


@DARKONE.on(questions.EFFECTS)
def effects(game: Game, who: Character) -> Iterator[Effect]:
    """N3, N5: the marks that the points have brought, and any penance."""
    state = who.state(Stain)
    own = who.sheet.get("alignment")
    now = ALIGNMENTS.get(_darkened(own, state.points) or "")
    if state.points >= CLAIMED:
        yield Effect("alignment", "Claimed", f"{now}, and every prayer goes to {DEITY}.")
    elif state.points >= COOLED and (own is None or own in _NO_LONGER_GOOD):
        shift = f"{ALIGNMENTS[own]} becomes {now}" if own else "a good alignment becomes neutral"
        yield Effect("alignment", "Cold at heart", f"kindness has begun to look like weakness, and {shift}.")
    if state.points >= CORRUPTED:
        yield Effect(
            "corrupted",
            "Visibly corrupted",
            "black veins, a shadow that lags, and a glint of madness. "
            "Disadvantage on Charisma rolls toward good creatures.",
            rank=Rank.SEVERE,
        )
    if state.points >= LOST:
        yield Effect(
            "lost",
            "Lost to the dark",
            "something else looks out of those eyes now, and turns on the party. "
            "The GM plays them, as an evil NPC.",
            rank=Rank.FINAL,
        )
    if state.penance:
        penance = PENANCES[state.penance["kind"]]
        demand = penance.demand.format(days=plural(state.penance.get("days", 0), "day"))
        note = f" Note: {state.penance['note']}" if "note" in state.penance else ""
        yield Effect("penance", f"Penance, {penance.title}", f"{demand}{note}")


@DARKONE.on(questions.GAUGE)
def gauge(game: Game, who: Character) -> Gauge:
    points = who.state(Stain).points
    return Gauge("Dark One", points, 0, LOST, plural(points, "point"), MARKS)


@DARKONE.on(questions.AHEAD)
def ahead(game: Game, who: Character) -> str:
    points = who.state(Stain).points
    return next((f"At {at} points: {brings}." for at, brings in _AHEAD.items() if at > points), "")


@DARKONE.on(questions.OFFERS)
def offers(game: Game, who: Character) -> Iterator[Offer]:
    if 0 < (points := who.state(Stain).points) < LOST:
        yield Offer("Invoke the taint", "invoke")
        if points < CORRUPTED and not has_rested(game, who):
            yield Offer("Keep a vigil", "vigil", {"site": "sacred"})


@DARKONE.on(questions.ROLL_OFFERS)
def roll_offers(game: Game, who: Character) -> Iterator[Offer]:
    if who.state(Stain).points:
        yield Offer("Invoke the taint", "answer", {"invoke": True})


@DARKONE.on(questions.GM_NOTES)
def gm_notes(game: Game, who: Character) -> Iterator[str]:
    state = who.state(Stain)
    if state.penance and "secret_note" in state.penance:
        yield f"Penance: {state.penance['secret_note']}"
    if state.penance and "days" not in state.penance:
        yield "The penance lasts until you mark it complete or abandoned."
    elif state.points >= CORRUPTED and not state.penance:
        yield f"Past the help of a vigil: counsel is against DC {DC_PER_POINT * state.points}."
