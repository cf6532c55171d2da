"""V3: what a `secret=yes` command writes or makes stays hidden, or else the command is refused."""

import re
from collections.abc import Iterable, Iterator, Mapping

from blightkeeper.engine import questions
from blightkeeper.engine.character import Character
from blightkeeper.engine.events import EVERY_PLAYER
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import fold
from blightkeeper.engine.options import Many, Text
from blightkeeper.engine.perform import Prepared
from blightkeeper.engine.refusals import Refusal
from blightkeeper.rules.core.records import record_kinds_of
from blightkeeper.service.model.changes import changes_between, characters_in

_DICE = re.compile(r"[0-9][0-9d+-]*")
_AS_A_NOTE = "Leave `secret=` out once the players may know, and keep it in a `# note` until then."


def refuse_visible_writes(before: Game, after: Game, prepared: Prepared) -> None:
    """Refuse a secret play that left more in the players' sight than numbers and what follows from them."""
    for record_kind in record_kinds_of(after).values():
        old = before.records(record_kind)
        if record_kind.public and any(
            old.get(name) != record for name, record in after.records(record_kind).items()
        ):
            raise Refusal(
                f"Every player can read the campaign's {record_kind.key}s, so none is secret. {_AS_A_NOTE}"
            )
    given = set(_words(prepared.options))
    for id in characters_in(changes_between(before.dump(), after.dump())):
        if after.has(id) and not (who := after.character(id)).npc:
            if not before.has(id) or before.character(id).npc:
                raise Refusal(f"Every player would see {who.name}. Leave `secret=` out, or give `npc=yes`.")
            _refuse_new_words(before, after, who, given)
            _refuse_quoted_text(before, after, who, _free_text(prepared))
            _refuse_new_effects(before, after, who)


def _refuse_new_words(before: Game, after: Game, who: Character, given: set[str]) -> None:
    known = {*_on_sheet(before, before.character(who.id)), *_common_knowledge(before)}
    # A place may be typed cut short, so it is judged by where the character ends up.
    if shown := given.union(_words(who.place)).intersection(_on_sheet(after, who)) - known:
        raise Refusal(f"{who.name}'s sheet would show “{min(shown)}” to the players. {_AS_A_NOTE}")


def _free_text(prepared: Prepared) -> Iterator[str]:
    """What the GM wrote in their own words, as against a choice or the name of something known."""
    for key, option in prepared.action.options.items():
        item = option.item if isinstance(option, Many) else option
        if isinstance(item, Text) and "among" not in item.describe():
            yield from _words(prepared.options[key])


def _refuse_quoted_text(before: Game, after: Game, who: Character, texts: Iterable[str]) -> None:
    old, new = _effects_text(before, before.character(who.id)), _effects_text(after, who)
    for text in texts:
        quoted = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
        if len(quoted.findall(new)) > len(quoted.findall(old)):
            raise Refusal(f"{who.name}'s sheet would show “{text}” to the players. {_AS_A_NOTE}")


def _effects_text(game: Game, who: Character) -> str:
    return fold(
        " ".join(each.text for _, effects in game.hooks[questions.EFFECTS] for each in effects(game, who))
    )


def _refuse_new_effects(before: Game, after: Game, who: Character) -> None:
    was = before.character(who.id)
    moved = any(read(before, was) != read(after, who) for _, read in after.hooks[questions.GAUGE])
    if moved or (before.minutes, was.status, was.hp) != (after.minutes, who.status, who.hp):
        return
    for system, effects in after.hooks[questions.EFFECTS] if was.sheet == who.sheet else ():
        if {effect.key for effect in effects(after, who)} - {effect.key for effect in effects(before, was)}:
            raise Refusal(
                f"That would put an effect on {who.name}'s sheet, which their player always sees. Leave "
                f"`secret=` out; `settings {system.visible}=owner` keeps it from the other players."
            )


def _on_sheet(game: Game, who: Character) -> Iterator[str]:
    states = [state_keys(game, who) for _, state_keys in game.hooks[questions.STATE_KEYS]]
    return _words([who.name, who.place, who.sheet, states])


def _common_knowledge(game: Game) -> Iterator[str]:
    """The places where the players can see someone, and the records that they can read."""
    places = [game.character(id).place for id in game.names(EVERY_PLAYER).values()]
    return _words(
        [
            places,
            [
                list(game.records(record_kind))
                for record_kind in record_kinds_of(game).values()
                if record_kind.public
            ],
        ]
    )


def _words(value: object) -> Iterator[str]:
    """Every text in a value, however deep it lies, but for dice."""
    if isinstance(value, str):
        if not _DICE.fullmatch(value):
            yield fold(value)
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _words(item)
