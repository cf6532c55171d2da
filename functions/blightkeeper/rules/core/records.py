"""The named records that a campaign keeps, and forgetting one."""

from blightkeeper.engine.actions import Who
from blightkeeper.engine.events import Audience
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import listing, pick
from blightkeeper.engine.options import Name, Word
from blightkeeper.engine.play import Play
from blightkeeper.engine.refusals import Refusal
from blightkeeper.engine.rule_sets import RecordKind
from blightkeeper.rules.core import moments
from blightkeeper.rules.core.declaration import CORE
from blightkeeper.rules.core.places import PLACES

FORGOTTEN = CORE.event("forgotten", "The {book} {name} is forgotten.", audience=Audience.GM)


def record_kinds_of(game: Game) -> dict[str, RecordKind]:
    return {
        key: record_kind
        for rule_set in (CORE, *game.systems.values())
        for key, record_kind in rule_set.record_kinds.items()
    }


@CORE.action(
    "forget",
    {
        "kind": Word("Such as place, hazard or deed.", required=True, positional=True, offer=record_kinds_of),
        "name": Name("Which one.", required=True, positional=True),
    },
    who=Who.NONE,
    example="forget place Marsh",
    given=("place Marsh",),
)
def forget(play: Play, kind: str, name: str) -> None:
    """Drop a place, hazard or deed, or put a table back as it came."""
    game = play.game
    record_kinds = record_kinds_of(game)
    record_kind = record_kinds[pick(kind, record_kinds, "kind of record")]
    name = pick(name, sorted(game.records(record_kind)), record_kind.key)
    if record_kind is PLACES and (there := [who.name for who in game.characters() if who.place == name]):
        raise Refusal(f"{name} is not empty. `move` {listing(there)} elsewhere first.")
    play.at(moments.FORGETTING, record_kind, name)
    game.erase(record_kind, name)
    play.report(FORGOTTEN, book=record_kind.key, name=name)
