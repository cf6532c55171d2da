"""Commands as people type them."""

import pytest

from tests.support.table import Host

OPENING = (
    "add Thorn max_hp=40",
    "add Dan max_hp=40",
    "add Daniel max_hp=40",
    'add "Old Tom" max_hp=40',
    "add Ghoul count=2 max_hp=40",
    "add D'Artagnan",
    "add Zoë",
    'place "Old Mill"',
    "place Well",
)

ALIKE = {
    'add "New Tom"': [
        "add “New Tom”",
        "add ‘New Tom’",
        "add 'New Tom'",
        "add New Tom",
        "add «New Tom»",
        "ADD „New Tom“",
    ],
    'add "New Tom" con=12': ["add New Tom con=12", "add con=12 New Tom", "add name=New Tom con=12"],
    'add "Tom\'s Dog"': ["add Tom's Dog", "add 'Tom's Dog'"],
    "show D'Artagnan": ["show D’Artagnan", "show d'art"],
    "show Zoë": ["show zoë", "show ZOE\u0308"],
    "damage Thorn 3": [
        "Damage THORN 3",
        "  damage   Thorn 3 ",
        "damage\u00a0Thorn\u00a03",
        "damage\tThorn\n3",
        "dam tho 3",
        "/blight damage Thorn 3",
        "damage Thorn amount=3",
        "damage 3 who=Thorn",
        "damage who=Thorn 3",
        "damage Thorn\u200b 3",
    ],
    'damage "Old Tom" 3': ["damage Old Tom 3", "damage old t 3", "damage old 3"],
    'damage "Ghoul 1" 2': ["damage Ghoul 1 2", "damage ghoul1 2", "damage who=Ghoul 1 2"],
    "filth expose Thorn knee-deep": ["filth expose Tho knee-deep", "expose tho knee deep"],
    'filth expose "Old Tom",Thorn d4': ["filth expose old, tho d4"],
    "filth expose party kills=2": ["filth expose par kills=2"],
    "travel Thorn Well:1h": ["travel Tho Well:1h"],
    "damage Thorn,Dan 3": [
        "damage Thorn, Dan 3",
        "damage Thorn , Dan 3",
        "damage Thorn ,Dan 3",
        "damage Thorn and Dan 3",
        "damage Thorn,Dan, 3",
        "damage Thorn,Dan,thorn 3",
    ],
    'damage "Old Tom",Dan 3': ["damage Old Tom, Dan 3", "damage Old Tom,Dan 3"],
    "damage party,-Dan 3": ["damage party, -Dan 3", "damage party -Dan 3", "damage par,−dan 3"],
    "damage Thorn 1d6+2": [
        "damage Thorn 1d6 + 2",
        "damage Thorn 1D6 +2",
        "damage Thorn d6+ 2",
        "damage Thorn 1d+2",
    ],
    "damage Thorn 3 type=fire": ["damage Thorn type=Fire 3", "damage type: fire Thorn 3"],
    "set Thorn con=14": [
        "set Thorn con: 14",
        "set Thorn con:14",
        "set Thorn con = 14",
        "set Thorn CON=14",
        "set Thorn con =14",
    ],
    "set Thorn con=14 max_hp=9": [
        "set Thorn con=14, max-hp=9",
        "set Thorn maxhp=9 con=14",
        "set Thorn con=14 max hp=9",
    ],
    "set Thorn alignment=LG": [
        "set Thorn alignment=lawful good",
        "set Thorn align=Lawful-Good",
        "set Thorn ali=lg",
    ],
    'set Thorn deity="The Dawn Mother" con=9': ["set Thorn deity=The Dawn Mother con=9"],
    'set Thorn disadvantages="Bad Temper (12), Greed (9)"': [
        "set Thorn disadvantages=Bad Temper (12), Greed (9)",
        'set Thorn disadvantages="Bad Temper (12)", "Greed (9)"',
    ],
    "roll 1d6": ["roll 1D6", "roll d6", "roll 1d"],
    "roll 1d100": ["roll d%"],
    "roll 1d20+5+1d6": ["roll D20+5+D6", "roll d6 + d20 + 5"],
    "roll 4d6kh3+1": ["roll 4d6 kh3 + 1", "roll 4D6 KH3+1"],
    "roll 2d6+1": ["roll 2d+1"],
    "roll 1d20-5": ["roll 1d20 -5", "roll 1d20 + -5", "roll 1d20−5", "roll 1d20–5", "roll 1d20 - 5"],
    "taint lose Thorn 1d6": ["taint lose Thorn 1d", "lose Thorn 1d"],
    "wait 48h": [
        "wait 2d",
        "wait 2 days",
        "wait 1d 24h",
        "wait 1 day and 24 hours",
        "wait 288 Turns",
        "wait 47h60m",
    ],
    "wait 90m": ["wait 1.5h", "wait an hour 30 min"],
    "check Thorn -1 dc=15 rolls=4,17 edge=advantage": [
        "check Thorn −1 dc=15 rolls=4, 17 edge=advantage",
        "check Thorn - 1 DC: 15 edge=adv roll=4 ,17",
    ],
    "rest long Thorn": ["long rest Thorn", "rest lon Thorn", "rest-long Thorn", "rest_long Thorn"],
    "contamination gain Thorn": ["contam gain Tho", "Contamination GAIN thorn 1"],
    "contamination gain Thorn mutation=belly-maw rolls=1": ["contam gain Thorn mutation=Belly Maw rolls=1"],
    'move "Old Tom" "Old Mill"': ["move Old Tom Old Mill", "move old tom old"],
    'rename "Old Tom" "Young Tom"': ["rename Old Tom Young Tom"],
    'travel party "Old Mill":2d Well:6h': [
        "travel party Old Mill:2d Well:6h",
        "travel party old mill: 2 days, well: 6 hours",
        'travel party "Old Mill:1d 24h" Well:6h',
    ],
    'corruption define "dark wish" 2d8': ["corruption define dark wish 2d8"],
    'table diseases "sewer cough" ague': ["table diseases sewer cough, ague"],
    "settings corruption.spread=yes": ["settings spread=on", "settings corr.spread: true"],
    "settings systems=taint,filth": ["settings systems=filth, Taint"],
    "help": ["?", "", "  ", "HELP"],
    "help damage": ["damage ?", "? dam"],
    "help filth": ["filth"],
}


@pytest.fixture
def gm(table):
    gm = table()
    gm.do(*OPENING)
    return gm


@pytest.mark.parametrize(("clean", "forms"), ALIKE.items(), ids=ALIKE)
def test_each_form_does_what_the_clean_one_does(sqlite_store, clean, forms):
    def outcome(text):
        gm = Host(sqlite_store).table()
        gm.do(*OPENING)
        return gm.roll(text) | {"entry": None}, gm.state() | {"id": None}

    expected = outcome(clean)
    for form in forms:
        assert outcome(form) == expected, form


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('add "Old Tim', "not closed"),
        ("damage Da 3", "Dan or Daniel"),
        ("damage Ghoul 3", "Ghoul 1 or Ghoul 2"),
        ("add thorn", "Thorn exists"),
        ("add party", "A name cannot"),
        ("add ME", "A name cannot"),
        ('add "Tom, Jr"', "A name cannot"),
        ("add Bo cno:14", "con"),
        ("add", "“Name” is missing"),
        ("damage Thron 3", "Did you mean Thorn"),
        ("damage Old Tmo 3", "Did you mean Old Tom"),
        ("filth expose Thron reek", "Did you mean Thorn"),
        ("travel Thron Well:1h", "Did you mean Thorn"),
        ("filth expose knee deep", "Say who"),
        ("damage praty 3", "Did you mean party"),
        ("damage 3", "Say who"),
        ("damage Thorn", "“Amount” is missing"),
        ("contamnation gain Thorn", "Did you mean contamination"),
        ("contamination gian Thorn", "Did you mean gain"),
        ("gain Thorn", "`contamination gain` or `corruption gain`"),
        ("rest", "`rest long` or `rest short`"),
        ("set Thorn cno=14", "Did you mean con?"),
        ("set Thorn con=1 con=2", "twice"),
        ("set Thorn con=", "has no value"),
        ("damage Thorn 3 4", "“4” is left over"),
        ("roll 1d20 5", "“5” is left over"),
        ("roll 2d6+5 adv", "one d20"),
        ("roll 1d6+", "ends in “+”"),
        ("roll 0d6", "0d6"),
        ("roll 1d0", "1d0"),
        ("roll 2d6^2", "2d6^2"),
        ("roll 5000d6", "1,000"),
        ("roll 1d1001", "1,000"),
        ("damage Thorn -3", "`heal`"),
        ("taint lose Thorn -3", "`taint recover`"),
        ("damage Thorn 0", "whole number from 1"),
        ("day 0", "whole number from 1"),
        ("heal Thorn 2.5", "whole number from 1"),
        ("wait 5", "Try `30m`"),
        ("wait 1d6h", "ambiguous"),
        ("travel party Well", "`Marsh:5d`"),
    ],
)
def test_a_refusal_says_what_was_wrong(gm, text, says):
    assert says in gm.refused(text)


@pytest.mark.parametrize(
    "name", ["Zoé", "Ash 🔥", "Ash :fire:", "Filth", "Da", "Salt & Iron", "Imp <3", "St.John", "Rat #2"]
)
def test_a_name_is_kept_as_typed(gm, name):
    gm.do(f'add "{name}" max_hp=9', f"damage {name} 2")
    assert gm.sheet(name)["hp"] == 7
    assert gm.do(f"show {name}")["results"][0]["name"] == name


def test_a_whole_name_beats_a_longer_one_that_it_begins(gm):
    gm.do("damage Dan 3")
    assert (gm.sheet("Dan")["hp"], gm.sheet("Daniel")["hp"]) == (37, 40)


def test_a_number_is_never_cut_short(gm):
    gm.do("add Rat 12 max_hp=5")
    assert "Rat 12" in gm.refused('damage "Rat 1" 3')


def test_a_colon_in_quotes_is_text(gm):
    assert "oath: broken" in gm.do('darkone give Thorn reason="oath: broken"')["text"]


@pytest.mark.parametrize("text", ["roll 1d20+5 for the door", "roll 1d20+5 # the door"])
def test_a_roll_takes_a_label(gm, text):
    assert "the door" in gm.roll(text)["text"]


def test_a_comment_goes_in_the_log(gm):
    gm.do("damage Thorn 3 # the goblin's \"lucky shot")
    assert gm.sheet("Thorn")["hp"] == 37
    assert "the goblin's \"lucky shot" in gm.log()[0]["text"]


def test_zero_and_less_are_fine_where_they_mean_something(gm):
    gm.do("cast Thorn 0", "set Thorn con_save=-1", "damage Thorn 5", "damage Thorn 1d4-3 rolls=1")
    assert gm.sheet("Thorn")["hp"] == 35


def test_a_player_leaves_out_their_name_and_the_only_system(table):
    gm = table("contamination", "filth")
    gm.do("add Thorn max_hp=9", "add Asha")
    thorn = gm.player("Thorn")
    thorn.do(
        "gain dc=15 rolls=3,6", "damage 3", "check +5 rolls=2", "expose reek rolls=1,4", "wash ash rolls=1"
    )
    sheet = gm.sheet("Thorn")
    assert (sheet["contamination"]["level"], sheet["hp"], sheet["filth"]["amount"]) == (1, 6, 2)


def test_a_system_that_is_off_says_so(table):
    gm = table("contamination")
    gm.do("add Thorn")
    for text in ("taint jade Thorn", "jade Thorn", "tai jade Thorn", "place Fen taint=yes"):
        assert "settings systems=contamination,taint" in gm.refused(text)


def test_a_cut_name_that_begins_a_value_too_is_a_name_only_where_it_can_be(gm):
    gm.do("add Blake", "add Reeka", "fix party filth.amount=9")
    assert gm.do("filth wash Bla black rolls=1")["results"] == [{"name": "Blake", "amount": 7}]
    assert gm.player("Blake").do("filth wash bla rolls=1")["results"] == [{"name": "Blake", "amount": 5}]
    assert "reek" in gm.player("Thorn").do("filth expose ree rolls=20")["text"]
    assert "reek" in gm.player("Reeka").do("filth expose reek rolls=20")["text"]


def test_a_number_after_a_character_given_by_key_is_not_part_of_the_name(gm):
    gm.do("darkone give Thorn 5")
    assert gm.do("darkone counsel Thorn by=Old Tom +7 rolls=2")["results"][0]["total"] == 9
    assert gm.do("darkone counsel Thorn by=Ghoul 2 rolls=2")["results"][0]["total"] == 2
