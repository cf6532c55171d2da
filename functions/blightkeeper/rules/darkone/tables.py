"""N3-N5: the deity, the sites of a vigil, and penances."""

from typing import NamedTuple

DEITY = "The Great Dark One"

SITES = {
    "temple": "in a temple of their deity",
    "tomb": "at the tomb of a hero of their people",
    "sacred": "in a place sacred to their people",
}


class Penance(NamedTuple):
    faces: tuple[int, ...]
    title: str
    demand: str
    """A format string over `days`."""
    timed: bool = False


PENANCES = {
    "exile": Penance((1, 2, 3), "exile", "{days} alone, far from every hearth and friendly voice.", True),
    "asceticism": Penance(
        (4, 5),
        "asceticism",
        "{days} without food, sleep or some dear pleasure, as the counsellor picks.",
        True,
    ),
    "quest": Penance((6, 7), "a quest", "slay the monster, or bring home the artifact, that the GM names."),
    "dream-voyage": Penance(
        (8, 9),
        "a dream voyage",
        "lie down in a temple or sacred place, wake in the Great Dream, "
        "and there slay the monster or find the artifact that the GM names.",
    ),
    "intervention": Penance(
        (10,),
        "divine intervention",
        "the heavens have struck. If the GM finds that they live, they are cured.",
    ),
}
BY_FACE = tuple(kind for kind, penance in PENANCES.items() for _ in penance.faces)
