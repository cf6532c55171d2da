import json

import pytest

from blightkeeper.chat.slack.markup import as_typed, fitted, unescape
from blightkeeper.service.reading.blocks import bar
from tests.support.slack import Club, controls
from tests.support.toy import ACTIONS, WITH_TOY

LAID_OUT_FOR_SLACK = ("ask", "board", "detach", "link", "log", "odds")


def sections(message):
    return [block["text"] for block in message["blocks"] if block["type"] == "section"]


@pytest.mark.parametrize("text", ["", "help", "damage Thorn 3"])
def test_a_channel_with_no_campaign_is_told_how_to_start_one(sqlite_store, slack, text):
    told = Club(sqlite_store, slack).ann.type(text).privately
    assert "/blight start NAME" in told and "`taint`" in told


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start", "a name and its systems"),
        ("start Rot", "Choose from contamination"),
        ("start Rot systems=tiant", "Did you mean taint?"),
        ("start Rot sistems=taint", "Did you mean systems?"),
        (f"start {'x' * 81} systems=taint", "the limit is 80"),
    ],
)
def test_a_faulty_start_says_why_and_makes_nothing(sqlite_store, slack, text, cause):
    assert cause in Club(sqlite_store, slack).gm.type(text).privately
    assert sqlite_store.campaign_in("T1:C1") is None


def test_start_reads_like_any_other_command(store, slack):
    club = Club(store, slack)
    club.gm.type("START “The Long Rot” systems: Taint, fil")
    state = club.page().state()
    assert (state["name"], state["systems"], state["role"]) == ("The Long Rot", ["filth", "taint"], "gm")


def test_a_second_start_does_not_take_the_channel_over(club):
    assert "has a campaign already" in club.ann.type("start Mine systems=taint").privately
    assert "Only a GM" in club.ann.type("day").privately


def test_each_channel_of_each_workspace_has_its_own_campaign(club):
    for elsewhere in (club.workspace.user("UGM", channel="C2"), club.workspace.user("UGM", team="T2")):
        assert "no campaign" in elsewhere.type("party").privately


def test_a_repeated_delivery_counts_once(store, slack):
    club = Club(store, slack)
    for text in ("start Rot systems=taint", "add Thorn max_hp=20", "damage Thorn 1d6"):
        first, again = (club.gm.type(text, trigger=text).public for _ in range(2))
        assert first["blocks"] == again["blocks"]
    assert club.host.dice.rolled == 1 and len(club.page().log()) == 2


def test_another_command_with_the_same_trigger_is_no_repeat(club):
    assert all(club.ann.type(text, trigger="same").public for text in ("damage 1", "damage 2"))
    assert club.page().sheet("Thorn")["hp"] == 17


def test_a_play_shows_the_dice_the_gauge_and_what_comes_next(club):
    play = club.ann.type("filth expose refuse rolls=2,5").public
    assert play["typed"] and "d20: 2" in play["text"]
    assert "*Thorn* ▰▰▰▱▱▱ Filth: 5 of 10 (+5)" in sections(play)[0]["text"]
    assert list(controls(play)) == ["Next Turn", "Wash with ash soap", "Bathe", "Undo"]


@pytest.mark.parametrize(
    "text", ["help", "?", "show Wren", "party", "log", "link", "odds 2d6", "damage Thron 3"]
)
def test_help_sheets_links_and_errors_go_to_the_caller_alone(club, text):
    assert club.ann.type(text).privately


def test_help_names_what_slack_adds(club):
    assert "`board`" in club.ann.type("help").privately


@pytest.mark.parametrize("action", ACTIONS.values(), ids=lambda a: a.key)
def test_every_action_says_what_the_page_would(sqlite_store, slack, action):
    club, twin = (Club(sqlite_store, slack, channel, systems=WITH_TOY).begun() for channel in ("C1", "C2"))
    page = twin.page()
    for text in action.given:
        club.gm.type(text)
        page.roll(text)
    told = unescape("\n".join(message["text"] for message in club.gm.type(action.example)))
    assert told and "went wrong" not in told
    if action.name not in LAID_OUT_FOR_SLACK:
        for block in page.roll(action.example)["blocks"]:
            said = [line["text"] for line in block["lines"]] + [gauge["summary"] for gauge in block["gauges"]]
            assert [text for text in said if text.strip().lower() not in told.lower()] == []


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("*show Thorn*", "show Thorn"),
        ("`show Thorn`", "show Thorn"),
        (" ```show Thorn``` ", "show Thorn"),
        ("*_set Thorn max_hp=9_*", "set Thorn max_hp=9"),
        ("*Imp* and *Elf*", "*Imp* and *Elf*"),
        ('add "Salt &amp; Iron"', 'add "Salt & Iron"'),
        ('add "Imp &lt;3"', 'add "Imp <3"'),
        ("add &amp;lt;", "add &lt;"),
        ("add <http://St.John|St.John>", "add St.John"),
        ("attach <https://a.example/#1/2>", "attach https://a.example/#1/2"),
        ("assign Thorn <@U123|a name>", "assign Thorn <@U123>"),
        ("add <!channel>", "add <!channel>"),
    ],
)
def test_slacks_markup_is_read_as_it_was_typed(sent, typed):
    assert as_typed(sent) == typed


def test_a_name_is_stored_as_typed_and_escaped_once(club):
    assert club.gm.type('add "Salt &amp; Iron &lt;3"').public["text"] == "Salt &amp; Iron &lt;3 joins."
    assert club.page().sheet("Salt & Iron <3")


@pytest.mark.parametrize(
    "name", ["<!channel>", "<@UEVE>", "<https://a.example|x>", "*Imp*", "_Imp_", "`Imp`", ">Imp"]
)
def test_a_name_stays_text_everywhere(club, slack, name):
    club.page().act("table/add", name=name, max_hp=9)
    escaped = fitted(name, 200)
    slack.messages.clear()
    for text in ("board", "taint lose party 2", f'show "{escaped}"', "party", "log", "", "ask party check"):
        assert escaped in "".join(message["text"] for message in club.gm.type(text))
    marked = "".join(
        text["text"] for each in slack.messages for text in sections(each) if text["type"] == "mrkdwn"
    )
    if name[0] == "<":
        assert name not in json.dumps([each["blocks"] for each in slack.messages if not controls(each)])
        assert name not in marked
    elif name[0] == ">":
        assert f"\n{escaped}" not in marked
    else:
        assert name not in marked


def test_a_cut_falls_neither_in_an_entity_nor_in_an_emoji():
    assert fitted("ab&cd", 6) == "ab…"
    assert fitted("🔥🔥🔥", 4) == "🔥…"


@pytest.mark.parametrize(
    ("value", "start", "end", "filled"),
    [
        (0, 0, 6, 0),
        (1, 0, 100, 1),
        (99, 0, 100, 5),
        (5, 0, 6, 5),
        (9, 0, 6, 6),
        (0, 10, -10, 3),
        (12, 10, 0, 0),
    ],
)
def test_a_gauge_is_empty_only_if_untouched_and_full_only_at_its_end(value, start, end, filled):
    assert bar({"value": value, "start": start, "end": end}) == "▰" * filled + "▱" * (6 - filled)


def test_a_party_of_200_is_listed_whole(club):
    club.gm.type("add Guard count=198 max_hp=30")
    assert sections(club.ann.type("party").private)[-1]["text"].endswith("*Guard 198* · 30/30 HP")


def test_a_party_of_200_with_the_longest_names_fits_slacks_limits(club, slack):
    club.gm.type(f"add {'🔥&amp;' * 20}*{'x' * 30} count=198 max_hp=30")
    for text in ("board", "contamination gain party 2", "day", "", "show party", "log", "ask party check"):
        told = "".join(message["text"] for message in club.gm.type(text))
        assert told and "went wrong" not in told
    assert "200 more" not in (ask := slack.channel()[-1])["text"] and "170 more" in ask["text"]
    assert club.gm.press(ask, "GM: roll for the missing").public
    party = club.gm.type("party").private
    assert "more lines" in sections(party)[-1]["text"]
    club.gm.press(club.gm.type("").private, "Take damage")
    assert club.gm.submit(slack.views[-1], who="Thorn, Wren", amount="1").public


@pytest.mark.parametrize("look", ["log", "party", "show party", "corruption deeds"])
@pytest.mark.parametrize("reader", ["gm", "ann"])
def test_backticks_that_people_wrote_are_not_shown_as_code(club, look, reader):
    for text in (
        'place "The `Old` Mill" taint=yes corrupted=yes',
        "move party The `Old` Mill",
        'corruption define "an `Old` sin" 1d8',
        "roll 1d6 # an `Old` note",
    ):
        club.gm.type(text)
    texts = [block["text"] for block in getattr(club, reader).type(look).private["blocks"] if "text" in block]
    assert {text["type"] for text in texts if "`Old`" in text["text"]} == {"plain_text"}


def test_start_and_attach_have_help_too(club):
    assert "start The Long Rot" in club.ann.type("help start").privately
    assert "attach LINK" in club.ann.type("help attach").privately
