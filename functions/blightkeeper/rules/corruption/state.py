"""The system's declaration, its variants, and what it stores about a character."""

from blightkeeper.engine.character import State
from blightkeeper.engine.options import Choice, Flag, Integer, Word
from blightkeeper.engine.rule_sets import OddsKey, System
from blightkeeper.rules.corruption.pools import MAX_HELD, SIZES

CORRUPTION = System(
    "corruption",
    title="Corruption",
    game="D&D 5e",
    summary="A pool of unrolled dice. Work them off as penalties, or a natural 1 rolls them all as damage.",
    rest_heals=True,
    sheet=("wis", "cha", "cha_save", "wis_save"),
    odds={"dice": OddsKey("corruption dice")},
)

LUCK = "luck"

setting = CORRUPTION.setting
DAMAGE_TYPE = setting(
    "damage_type", Word("The damage that corruption deals, or luck for accidents."), "necrotic"
)
MAX_DICE = setting(
    "max_dice", Integer("A pool of this many dice is full.", 1, MAX_HELD, clearable=True), None
)
AT_MAX = setting(
    "at_max", Choice("Whether a full pool bursts, or takes no more.", ("burst", "hold")), "burst"
)
MAX_DIE = setting(
    "max_die",
    Choice(
        "Larger dice are gained as this size.",
        [f"d{sides}" for sides in SIZES],
        {f"{start}{sides}": f"d{sides}" for sides in SIZES for start in ("", "1d")},
        clearable=True,
    ),
    None,
)
SPREAD = setting("spread", Flag("No burst on a natural 1: each wound spends a die and adds it."), False)
BARGAIN = setting(
    "bargain",
    Choice(
        "Arcane casters gain 1d12 to cast a level higher.",
        ("off", "optional", "mandatory"),
        {"no": "off", "none": "off"},
    ),
    "off",
)


class Corruption(State, system="corruption"):
    pool: str = ""
    """As `pools.written` writes it."""
    nights: dict[str, int] = {}
    """D7: the long rests taken in each corrupted place."""
    marks: list[str] = []
    """D7: the places whose source has marked this creature."""
