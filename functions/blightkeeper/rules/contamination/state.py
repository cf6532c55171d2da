"""The system's declaration, and what it stores about a character."""

from blightkeeper.engine.character import Json, State
from blightkeeper.engine.rule_sets import OddsKey, System

CONTAMINATION = System(
    "contamination",
    title="Contamination",
    game="D&D 5e",
    summary="Six levels that never wear off. Each may bring a mutation, and the sixth leaves a monster.",
    rest_heals=True,
    sheet=("level", "con", "con_save", "spell_level"),
    odds={"level": OddsKey("contamination level"), "transformed": OddsKey("transforms")},
)


class Contamination(State, system="contamination"):
    level: int = 0
    mutations: list[str] = []
    lost_parts: list[str] = []
    wasted: int = 0
    wasted_levels: int = 0
    """C6: how many of the present levels Wasting has rolled for."""
    steps_used: int = 0
    monster: Json | None = None
    """C9: `madness`, `eased`, `form`, `hp` and `traits`; and the `old_sheet` and `old_hp` kept for C10."""

    @property
    def steps_left(self) -> int:
        return max(0, self.level - self.steps_used) if "spatial-displacement" in self.mutations else 0
