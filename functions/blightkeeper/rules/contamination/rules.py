"""C1-C9, C12: gaining and losing levels and mutations."""

from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.dice import parse
from blightkeeper.engine.durations import DAY
from blightkeeper.engine.events import RUNS_ON, Audience, Tone
from blightkeeper.engine.play import Play
from blightkeeper.engine.timers import pending
from blightkeeper.rules.contamination.state import CONTAMINATION, Contamination
from blightkeeper.rules.contamination.tables import BY_FACE, DEEP_LEVEL, LAST_LEVEL, MUTATIONS
from blightkeeper.rules.core import moments
from blightkeeper.rules.core.death import doom_to_rise, rising
from blightkeeper.rules.core.moments import Healing, LongRest
from blightkeeper.rules.core.sheet import score

WIGHT_LEVEL = 6
RAMPANT_FACE = 1
_NO_BEARING_ON_HP = frozenset(face for face, key in BY_FACE.items() if key != "arcane-blood")

event = CONTAMINATION.event
GAINED = event(
    "gained",
    lambda who, level, mutates: (
        f"{who} reaches contamination level {level}"
        + (", and the flesh starts to change." if mutates else ". No mutation this time.")
    ),
    Tone.WORSE,
    brief=lambda who, level, mutates: RUNS_ON if mutates else f"No mutation at level {level}.",
)
RAMPANT = event("rampant", "The change runs rampant: two mutations at once.", Tone.WORSE)
MUTATED = event(
    "mutated", "{who} mutates: {mutation}.", Tone.WORSE, brief="{who} mutates.", effect="{mutation}"
)
WASTED = event("wasted", "{who} loses {count} nails and teeth.", Tone.WORSE, brief="", effect="Wasting")
TRANSFORMED = event(
    "transformed",
    "{who}'s body comes apart, and something else stands up. The monster is the GM's now.",
    Tone.GRAVE,
    advice="A delerium dreg, haze hulk or gibbering mouther of like challenge would suit {who}.",
)
LOWERED = event(
    "lowered",
    lambda who, level: f"{who} drops to contamination level {level}." if level else f"{who} is clean again.",
    Tone.BETTER,
    brief=lambda who, level: "" if level else f"{who} is clean again.",
)
UNMUTATED = event("unmutated", "{who} is rid of {mutation}.", Tone.BETTER, effect="{mutation}")
SLEPT = event("slept", "{who}'s contamination lies quiet through the night.", Tone.ROUTINE)
FESTERED = event(
    "festered", "{who}'s contamination spreads in the night.", Tone.WORSE, brief="It spreads in the night."
)
UNRESTED = event("unrested", "{who} is too contaminated to regain HP by resting.", Tone.ROUTINE)
HALVED = event("halved", "Contamination halves what the hit dice heal.")


def gain_levels(play: Play, who: Character, levels: int, chosen: str | None = None) -> None:
    """C1, C4: one level at a time. `chosen` is the GM's choice for the first mutation due."""
    state = who.state(Contamination)
    for _ in range(min(levels, LAST_LEVEL - state.level)):
        state.level += 1
        mutates = not play.meets(who, 6, state.level + 1, "mutation check")
        mutates = mutates and len(state.mutations) < len(MUTATIONS)
        play.report(GAINED, who, level=state.level, mutates=mutates)
        if mutates:
            gain_mutation(play, who, chosen)
            chosen = None
        take_toll(play, who)
    if state.level == LAST_LEVEL:
        transform(play, who, play.consult(who, 10, "madness", alike=range(1, 11)))


def gain_mutation(play: Play, who: Character, chosen: str | None) -> None:
    """C4: the GM's choice, or a d20. One already held is rolled again, and a 1 means two rolls."""
    held = who.state(Contamination).mutations
    if chosen and chosen not in held:
        _add_mutation(play, who, chosen)
    elif not _roll_mutation(play, who, may_run_rampant=True):
        play.report(RAMPANT, who)
        for _ in range(min(2, len(MUTATIONS) - len(held))):
            _roll_mutation(play, who, may_run_rampant=False)


def _roll_mutation(play: Play, who: Character, *, may_run_rampant: bool) -> bool:
    held = who.state(Contamination).mutations
    again = [face for face, key in BY_FACE.items() if key in held]
    if not may_run_rampant:
        again.append(RAMPANT_FACE)
    face = play.consult(who, 20, "mutation", again=again, alike=_NO_BEARING_ON_HP)
    if face != RAMPANT_FACE:
        _add_mutation(play, who, BY_FACE[face])
    return face != RAMPANT_FACE


def _add_mutation(play: Play, who: Character, key: str) -> None:
    who.state(Contamination).mutations.append(key)
    play.report(MUTATED, who, mutation=MUTATIONS[key].title)
    if key == "arcane-blood":
        note_blood_assumptions(play, who)


def note_blood_assumptions(play: Play, who: Character) -> None:
    """G2: Arcane Blood leans on the highest spell slot, or else on the level."""
    if not score(play, who, "spell_level"):
        score(play, who, "level")


def take_toll(play: Play, who: Character) -> None:
    """C6, C8: what the mutations take, after each level or mutation gained."""
    state = who.state(Contamination)
    if "wasting" in state.mutations and state.wasted_levels < state.level:
        dice = parse(f"{2 * (state.level - state.wasted_levels)}d6")
        count = play.roll_aside(who, dice, "nails and teeth lost")
        state.wasted += count
        state.wasted_levels = state.level
        play.report(WASTED, who, count=count)
    lose_parts(state)


def lose_parts(state: Contamination) -> None:
    """C8: once lost, they stay lost."""
    for key in state.mutations:
        part = "teeth" if key == "wasting" else MUTATIONS[key].takes if state.level >= DEEP_LEVEL else ""
        if part and part not in state.lost_parts:
            state.lost_parts.append(part)


def transform(play: Play, who: Character, madness: int) -> None:
    """C9: for good, unless C10."""
    state = who.state(Contamination)
    traits = [MUTATIONS[key].title for key in state.mutations]
    state.monster = {"madness": madness, "traits": traits, "old_sheet": who.sheet, "old_hp": who.hp}
    state.level = state.wasted_levels = state.steps_used = 0
    state.mutations = []
    play.report(TRANSFORMED, who)


def revert(who: Character, monster: Json) -> None:
    """C10: the old form comes back."""
    # Being an NPC or away is the table's arrangement, not part of the old body.
    arranged = ("npc", "away")
    old = {key: value for key, value in monster["old_sheet"].items() if key not in arranged}
    who.sheet = old | {key: who.sheet[key] for key in arranged if key in who.sheet}
    who.hp = monster["old_hp"]
    who.state(Contamination).monster = None


def remove_levels(play: Play, who: Character, levels: int) -> int:
    """C7: each level takes a random mutation with it; ending at 0 takes them all. Returns how many went."""
    state = who.state(Contamination)
    removed = min(levels, state.level)
    state.level -= removed
    state.wasted_levels = min(state.wasted_levels, state.level)
    play.report(LOWERED, who, level=state.level)
    for _ in range(min(removed, len(state.mutations)) if state.level else len(state.mutations)):
        lost = play.pick(who, state.mutations, "mutation lost") if state.level else state.mutations[0]
        lose_mutation(play, who, lost)
    return removed


def lose_mutation(play: Play, who: Character, key: str) -> None:
    state = who.state(Contamination)
    state.mutations.remove(key)
    if key == "wasting":
        state.wasted_levels = 0
    play.report(UNMUTATED, who, mutation=MUTATIONS[key].title)


@CONTAMINATION.on(moments.HIT_DICE)
def halve_hit_dice(play: Play, who: Character, healing: Healing) -> None:
    """C2: from level 2."""
    if who.state(Contamination).level >= 2:
        healing.amount //= 2
        play.report(HALVED, who)


@CONTAMINATION.on(moments.BEFORE_LONG_REST)
def forbid_healing(play: Play, who: Character, rest: LongRest) -> None:
    """C2: from level 3."""
    if who.state(Contamination).level >= 3:
        rest.heals = False
        play.report(UNRESTED, who)


@CONTAMINATION.on(moments.LONG_REST)
def fester(play: Play, who: Character, rest: LongRest) -> None:
    """C3, C6: a 1 on a d20 adds a level. Misty steps come back."""
    state = who.state(Contamination)
    state.steps_used = 0
    if not state.level:
        return
    if play.meets(who, 20, 2, "contamination in the night"):
        play.report(SLEPT, who)
    else:
        play.report(FESTERED, who)
        gain_levels(play, who, 1)


@CONTAMINATION.on(moments.DIED)
def stir(play: Play, who: Character) -> None:
    """C12: the contaminated dead rise in a day."""
    if who.state(Contamination).level and "nonhumanoid" not in who.tags:
        # A note for the players would tell them that something hangs on the level.
        level = score(play, who, "level", Audience.GM)
        doom_to_rise(play, who, "haze wight" if level >= WIGHT_LEVEL else "haze husk", DAY)


@CONTAMINATION.on(moments.RAISED)
def cleanse_the_raised(play: Play, who: Character) -> None:
    """C12: being raised before rising removes a level."""
    doomed = any(timer.system == CONTAMINATION.name for timer in pending(who, rising))
    if doomed and who.state(Contamination).level:
        remove_levels(play, who, 1)
