"""C2, C5, C8, C11: symptoms, mutations, lost parts and madness."""

from typing import NamedTuple

LAST_LEVEL = 6
DEEP_LEVEL = 4
"""From this level a mutation shows its worse side."""

SYMPTOMS = {
    2: ("Slow to mend", "hit dice heal only half."),
    3: ("Sleep brings no relief", "a long rest restores no HP."),
    4: ("Failing strength", "damage dealt with weapons and spells is halved."),
    5: ("Incapacitated", "the body has stopped obeying."),
}
MARKS = (
    (2, "hit dice heal half"),
    (3, "rests restore no HP"),
    (4, "damage dealt is halved"),
    (5, "incapacitated"),
    (6, "transformation"),
)


class Mutation(NamedTuple):
    key: str
    effect: str
    """A format string over the values that `effects.py` works out for the character."""
    deep: str = ""
    """Replaces the effect from level 4."""
    takes: str = ""
    """C8: the part that is lost from level 4."""

    @property
    def title(self) -> str:
        return self.key.replace("-", " ").title()


# In the order of the d20, from 2. A 1 is Rampant Mutation.
_ROWS = (
    Mutation(
        "rasping",
        "every word comes out as a wet, broken gurgle.",
        "only a wet rattle comes from the throat.",
        takes="tongue",
    ),
    Mutation("wasting", "nails and teeth work loose and drop out, {wasted} so far."),
    Mutation(
        "rotting",
        "lips, nose and ears have gone black.",
        "the black rot has eaten in from lips, nose and ears.",
        takes="face",
    ),
    Mutation("molting", "the skin blisters and peels in strips.", "the last of the skin has sloughed away."),
    Mutation("shedding", "hair comes out by the handful.", "not one hair is left."),
    Mutation(
        "lambent-glow",
        "the flesh gives off dim octarine light for 10 ft.",
        "the flesh blazes with bright octarine light for 30 ft.",
    ),
    Mutation(
        "ocular-tumors",
        "{eyes} open where none should be.",
        "{eyes} open where none should be, and see all around at once.",
    ),
    Mutation(
        "spiked-growths",
        "barbs of bone deal 5 (1d10) piercing damage, as the turn starts, to anyone held in a grapple.",
    ),
    Mutation(
        "aquatic-adaptation",
        "gills and webbing; swims at walking speed and breathes water.",
        "swims at walking speed, but breathes only water, with 1 hour of breath in the air.",
    ),
    Mutation("amorphous-form", "the bones have gone soft; passes freely through gaps of 6 inches."),
    Mutation("chitinous-skin", "plates of shell give +1 AC.", "a full carapace gives +2 AC."),
    Mutation(
        "cyclopean-vision",
        "the eyes have run together into one. Its beam is a ranged spell attack with Intelligence, "
        "for 2d6 radiant damage.",
    ),
    Mutation("spatial-displacement", "slips between places; casts misty step {steps} per long rest."),
    Mutation("tentacled-limb", "one arm uncoils, for +5 ft of melee reach on its own turn."),
    Mutation("spider-climb", "clings to anything; climbs at walking speed, ceilings too, with no check."),
    Mutation(
        "whispering-voices",
        "telepathy to 10 ft, which listeners hear in their own voice.",
        "telepathy to 60 ft, which listeners hear in their own voice.",
    ),
    Mutation(
        "belly-maw",
        "a second mouth splits the belly. It bites as an unarmed strike, for 1d6 + Strength modifier "
        "piercing damage.",
    ),
    Mutation(
        "eyeless-sight",
        "senses what is near without looking; blindsight 10 ft.",
        "blindsight 30 ft, and blind past it.",
        takes="eyes",
    ),
    Mutation("arcane-blood", "the blood hums with magic, for {boon}."),
)
MUTATIONS = {row.key: row for row in _ROWS}
RAMPANT = "rampant"

LOST_PARTS = {
    "tongue": ("No tongue", "mute until it is regenerated."),
    "teeth": ("Missing teeth", "they stay gone until regenerated."),
    "face": ("No lips, nose or ears", "gone until they are regenerated. Speech and hearing remain."),
    "eyes": ("No eyes", "blind until they are regenerated."),
}

MADNESS = (
    "There is too much inside me. I would be so much lighter with the organs out.",
    "They call it sickness because it was not given to them. I was chosen.",
    "Those are no monsters. That is the baker, and those are his children. Nobody touches them.",
    "My enemies are wearing such fine coats, and I am so cold.",
    "My friends died days ago. It would be cruel to tell them.",
    "Candle, boot, rat, brick. It all goes down, and none of it is enough.",
    "The ruins are lovely after dark. I only want to walk there a little while.",
    "None of this is real, but if I die here, the one who is dreaming me dies too.",
    "The cut-off hands are meeting somewhere. I have heard them drumming their fingers.",
    "The ruins are calling for blood, and I have kept them waiting long enough.",
)
