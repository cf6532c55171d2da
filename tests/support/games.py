"""Random games. Many of these commands are refused, as many of a real table's are."""

import json

from blightkeeper.service.model.packing import unpack

NAMES = ("Thorn", "Wren", "Old Tom")

OPENING = (
    "add Thorn level=6 max_hp=30 con=8 con_save=2 ht=10 will=9 alignment=LG",
    "add Wren max_hp=12 con=12 spell_level=3 ht=13 will=12 disadvantages='Bad Temper (12)'",
    "add Old Tom",
    "place Marsh taint=yes filthy=yes filth=knee-deep",
    "place Pit taint=6d6 corrupted=yes",
    "place Well spring=yes",
    "filth hazard fallout die=d6 effect=sickness",
    "corruption define betrayal 3d8",
)

# Each {part} is drawn from the choices of that name.
_CHOICES = {
    "place": ("Marsh", "Pit", "Well", "nowhere"),
    "n": ("1", "1", "2", "3", "5"),
    "time": ("1turn", "50m", "1h", "5h", "23h", "2d", "4d"),
    "dice": ("1d6", "2d8+1", "1d4-3", "7", "3d12"),
    "pool": ("1d6", "2d8", "1d12+2d6"),
    "save": ("", "", "dc=12", "dc=15 edge=advantage", "dc=14 spend=1", "dc=14 invoke=yes"),
    "how": ("", "edge=disadvantage", "using=mind", "using=charm-good", "invoke=yes", "spend=2"),
    "through": ("", "through=yes"),
    "source": ("", "swimming turns=4", "reek,knee-deep", "kills=8", "fallout turns=3", "cocoon turns=2"),
    "gear": ("poor-suit", "excellent-suit", "boots", "censer", "umbrella"),
    "ill": ("disease", "mutation", "madness", "vomiting", "armor-rot"),
    "setting": (
        "corruption.spread=yes",
        "corruption.spread=no",
        "corruption.max_dice=4",
        "corruption.at_max=hold",
        "corruption.bargain=mandatory",
        "darkone.three=reroll",
        "rest_heals=no",
        "systems=all",
        "systems=all",
        "systems=taint,filth",
    ),
    "field": (
        "ht=7",
        "ht=15",
        "will=14",
        "con=4",
        "max_hp=8",
        "max_hp=none",
        "away=yes",
        "away=no",
        "tags=undead",
    ),
    "trait": ("aura dc=13", "strike", "blood"),
}
_HOUSE_CHOICES = {
    "tracker": ("woe", "grit", "rot"),
    "table": ("scars", "bouts"),
    "effect": ("Cold", "Haunted: sees things", "Reckless", "Numb"),
    "option": (
        "rest=-1d4",
        "short_rest=reset",
        "dawn=+1",
        "stages=worst",
        "save=wis",
        "test=2d6 test_roll=bouts",
        "shock=4 shock_roll=bouts",
    ),
    "stage": (
        "checks=-2 on=saves",
        "edge=disadvantage rest_heals=no",
        "max_hp=half roll=scars",
        "max_hp=-7",
        "roll=scars lasting=yes",
        "roll=bouts reset=yes",
        "control=gm",
        "dies=yes",
    ),
    "wear": ("{0}.gain=1d3 {0}.every=5h", "{0}.lose=1 {0}.every=7turns {0}.dc=9", "{0}.gain=2 {0}.every=2d"),
    "modifier": ("", "max_hp=half", "max_hp=-4 for=5h", "checks=1 for=2d", "edge=advantage for=50m"),
    "at": ("2", "4", "-3", "end"),
}

ON_CHARACTERS = (
    "damage {who} {dice}",
    "heal {who} {dice}",
    "check {who} +{n} dc=12 {how}",
    "cast {who} {n}",
    "rest long {who}",
    "rest short {who} hit_dice=2d8",
    "move {who} {place}",
    "move {who} {place}",
    "set {who} {field}",
    "die {who}",
    "raise {who}",
    "raise {who}",
    "archive {who}",
    "unarchive {who}",
    "unarchive {who}",
    "contamination gain {who} {n} {save}",
    "contamination gain {who} {save}",
    "contamination remove {who} {n}",
    "contamination mutate {who}",
    "contamination regenerate {who}",
    "contamination form {who} hulk hp=90",
    "contamination restore {who} by=wish",
    "filth expose {who} {source}",
    "filth expose {who} {source}",
    "filth wash {who} black turns={n} refuge=yes",
    "filth bathe {who} laundry=no",
    "filth equip {who} {gear}",
    "filth treat {who}",
    "filth resolve {who} {ill}",
    "taint lose {who} {dice}",
    "taint lose {who} 12d8",
    "taint recover {who} {dice}",
    "taint jade {who}",
    "taint buy {who} {n}",
    "taint stabilize {who}",
    "darkone give {who} {n}",
    "darkone take {who}",
    "darkone vigil {who} tomb",
    "darkone counsel {who} +15",
    "darkone complete {who}",
    "corruption gain {who} {pool} {save}",
    "corruption spend {who} 1",
    "corruption burst {who}",
    "corruption trait {who} {trait}",
    "corruption mark {who} Pit",
    "corruption deed {who} betrayal",
    "fix {who} contamination.level={n} darkone.points={n}",
)
ON_THE_GAME = (
    "day {through}",
    "day {n} {through}",
    "day rest=no",
    "wait {time} {through}",
    "wait {time} {through}",
    "travel party Marsh:{time} Well:{time} {through}",
    "settings {setting}",
    "roll {dice}",
)
ON_TRACKERS = (
    "{tracker} {who} +{dice}",
    "{tracker} {who} -{dice}",
    "{tracker} gain {who} {dice} dc=12 pass=half",
    "{tracker} lose {who} 1/1d6",
    "{tracker} test {who}",
    "fix {who} {tracker}.value={n}",
    "set {who} {tracker}.start={n}",
    'effect {who} "{effect}" {modifier}',
    'lift {who} "{effect}"',
    *("raise {who}", "raise {who}", "unarchive {who}", "fix {who} {tracker}.value=0", "{tracker} {who} +1d3"),
)
ON_HOUSE_RULES = (
    "tracker set {tracker} {option}",
    "tracker set {tracker} end={n}",
    "tracker stage {tracker} {at} Changed {stage}",
    "tracker unstage {tracker} {at}",
    "place {place} {tracker}.gain=none {tracker}.lose=none",
    "tracker remove {tracker}",
    "tracker add {tracker} {option}",
    'table {table} "{effect}" "Other"',
    "forget table {table}",
    "settings {tracker}.visible=owner",
)


def command(draw, names=NAMES, forms=(*ON_CHARACTERS, *ON_THE_GAME, *ON_THE_GAME), party=True):
    """One command, drawn with a `random.Random`."""
    parts = {key: draw.choice(choices) for key, choices in _CHOICES.items()}
    groups = ("party", ",".join(draw.sample(names, min(2, len(names))))) if party else ()
    form = draw.choice(forms)
    parts |= {key: draw.choice(choices) for key, choices in _HOUSE_CHOICES.items() if f"{{{key}}}" in form}
    return form.format(who=draw.choice((*names, *names, *groups)), **parts).strip()


def house_rules(draw):
    """Commands that give a campaign random tables, trackers and a place that acts. Some are refused."""
    commands = [_table(draw, name) for name in _HOUSE_CHOICES["table"]]
    for name in _HOUSE_CHOICES["tracker"]:
        start, end = draw.choice(((0, 6), (0, 20), (12, 0), (3, -9)))
        best = f"best={start + (2 if end < start else -2)}" * draw.randint(0, 1)
        options = " ".join(draw.sample(_HOUSE_CHOICES["option"], 3))
        commands.append(f"tracker add {name} start={start} end={end} {best} {options}")
        for at in draw.sample([*range(min(start, end), max(start, end)), "end"], 3):
            commands.append(f"tracker stage {name} {at} Stage{at} {draw.choice(_HOUSE_CHOICES['stage'])}")
        commands.append(
            f"place {draw.choice(('Marsh', 'Pit'))} {draw.choice(_HOUSE_CHOICES['wear']).format(name)}"
        )
    return commands


def _table(draw, name):
    return f"table {name} " + " ".join(
        f'"{entry}"' for entry in draw.choices(_HOUSE_CHOICES["effect"], k=draw.randint(1, 6))
    )


def house_command(draw):
    """One command of a game that has those house rules."""
    return command(draw, forms=(*ON_CHARACTERS, *ON_THE_GAME * 3, *ON_TRACKERS * 4, *ON_HOUSE_RULES))


def play(gm, draw, commands):
    """Open a game and play on at random. Only a 4xx may stop a command."""
    gm.do(*OPENING)
    for _ in range(commands):
        text = command(draw)
        assert gm.send(text).status_code < 500, text


def stored_game(gm):
    return unpack(gm.host.service.load(gm.id).document)["game"]


def comparable(gm):
    """The stored game with its asks numbered, since their ids differ from one campaign to the next."""
    game = stored_game(gm)
    text = json.dumps(game)
    for id, ask in game.get("ask", {}).items():
        text = text.replace(f'"{id}', f'"#{ask["order"]}')
    return json.loads(text)
