import pytest

from tests.support.slack import Club, in_the_menu


def opened(user, label, card=""):
    assert not user.press(user.type(card).private, label)
    return user.slack.views[-1]


def fields(view):
    return [block["block_id"] for block in view["blocks"] if block["type"] == "input"]


def test_a_form_adds_a_character_once_for_whoever_filled_it_in(club):
    cy = club.workspace.user("UCY")
    form = opened(cy, "Add a character")
    assert cy.submit(form, name="Salt & Iron", max_hp="9", alignment="NG").public
    assert not cy.submit(form, name="Salt & Iron", max_hp="9", alignment="NG")
    sheet = club.page(cy).sheet("Salt & Iron")
    assert (sheet["mine"], sheet["hp"], sheet["alignment"]) == (True, 9, "NG")


def test_a_sheet_form_has_only_what_the_systems_read_and_the_caller_may_give(sqlite_store, slack):
    club = Club(sqlite_store, slack).begun("filth")
    assert fields(opened(club.ann, "Add a character")) == [
        "name",
        "max_hp",
        "con",
        "hp",
        "temp_hp",
        "away",
        "comment",
        "say",
    ]
    assert "npc" in fields(opened(club.gm, "Add a character"))


def test_a_fault_keeps_the_form_open_at_its_field(club):
    form, before = opened(club.ann, "Add a character"), club.stored()
    assert "whole number" in club.ann.submit(form, name="Bo", con="high")["con"]
    assert "exists already" in club.ann.submit(form, name="wren")["name"]
    assert club.stored() == before


def test_an_edit_changes_only_what_was_edited(club):
    club.ann.type("set con=12 ht=11 alignment=LG traditions=No meat, No lies")
    form = opened(club.ann, "Edit")
    club.gm.type("damage Thorn 5")
    assert not club.ann.submit(form)
    assert club.ann.submit(form, con="14", ht="", alignment="none").public
    thorn = club.page().sheet("Thorn")
    assert thorn["hp"] == 15
    assert thorn["sheet"] == {"max_hp": 20, "con": 14, "traditions": ["No meat", "No lies"]}


def test_a_form_is_authorised_when_it_is_sent(club):
    form = opened(club.ann, "Edit")
    club.gm.type("assign Thorn <@UBOB>")
    assert "not yours" in str(club.ann.submit(form, con="14"))


def test_a_form_of_the_channels_last_campaign_does_nothing(club):
    form = opened(club.ann, "Edit")
    club.gm.type("detach")
    assert "has left the channel" in str(club.begun().ann.submit(form, con="14"))


def test_a_form_that_outlasts_its_reply_address_is_still_told(club, slack):
    form = opened(club.ann, in_the_menu("damage"))
    slack.fail("response_url", 404)
    assert "Thorn" in club.ann.submit(form, amount="3").public["text"]


def test_a_form_that_does_not_open_says_what_to_type(club, slack):
    slack.fail("views.open", "expired_trigger_id")
    assert "`/blight set " in club.ann.press(club.ann.type("").private, "Edit").privately


def test_a_person_is_picked_from_slacks_list(club):
    assert club.gm.submit(opened(club.gm, in_the_menu("assign")), who=["Thorn"], player="UBOB").public
    assert club.bob.type("damage Thorn 1").public


def test_a_form_can_ask_for_real_dice(club):
    question = club.ann.submit(opened(club.ann, in_the_menu("damage")), amount="1d4", manual="yes").private
    club.ann.press(question, "4")
    assert club.page().sheet("Thorn")["hp"] == 16


def test_a_whole_game_night_is_played_with_taps(store, slack):
    club = Club(store, slack)
    gm, ann, bob = club.gm, club.ann, club.bob
    welcome = gm.type("start The Long Rot systems=filth,taint,contamination").public
    for player, name in ((ann, "Thorn"), (bob, "Wren")):
        player.press(welcome, "Add a character")
        player.submit(slack.views[-1], name=name, max_hp="20", con="12", ht="12")
    desk = gm.press(welcome, "My character").private

    def do(command, /, **entered):
        gm.press(desk, in_the_menu(command))
        return gm.submit(slack.views[-1], **entered)

    assert do("place", name="Marsh", taint="yes").privately
    ann.press(ann.press(welcome, "My character").private, "Take jade")
    ask = do("ask", who=["party"], command="contamination gain dc=15").public
    club.host.dice.loaded = [2, 6, 19]
    ann.press(ask, "Roll")
    gm.press(ask, "GM: roll for the missing")
    club.host.dice.loaded = [1, 2]
    muck = do("filth expose", who=["Wren"], source="refuse").public
    bob.press(muck, "Bathe")
    gm.press(do("damage", who=["Thorn"], amount="15").public, "Undo")
    assert gm.press(desk, "Post the board").public
    board = slack.channel()[-1]
    gm.press(do("travel", who=["party"], legs="Marsh:1d").public, "Next day")

    page = club.page()
    thorn, wren = page.sheet("Thorn"), page.sheet("Wren")
    assert (thorn["contamination"]["level"], wren["contamination"]["level"]) == (1, 0)
    assert (thorn["hp"], wren["filth"]["amount"], page.state()["day"]) == (20, 0, 3)
    assert thorn["taint"]["tp"] < 12 and "day 3" in board["text"] and "Nobody is left" in ask["text"]


@pytest.mark.parametrize(
    "entries", ['"Sees ghosts" "Fears fire, and smoke"', "Sees ghosts\nFears fire, and smoke"]
)
def test_a_tables_entries_are_quoted_or_one_to_a_line(club, entries):
    assert club.gm.submit(opened(club.gm, in_the_menu("table")), name="madness", entries=entries)
    club.host.dice.loaded = [2]
    assert "Fears fire, and smoke" in club.page().roll("table madness roll")["text"]


def test_an_edit_starts_from_the_temporary_hp_and_keeps_them(club):
    club.ann.type("set temp_hp=6")
    club.ann.submit(opened(club.ann, "Edit"), max_hp="25")
    (field,) = (each for each in opened(club.ann, "Edit")["blocks"] if each.get("block_id") == "temp_hp")
    assert field["element"]["initial_value"] == "6"


def test_a_journeys_legs_are_one_to_a_line(club):
    club.gm.type('place "Old Mill"')
    club.gm.type("place Well")
    assert club.gm.submit(
        opened(club.gm, in_the_menu("travel")), who=["party"], legs="Old Mill:2d\nWell:1d"
    ).public
    assert club.page().state()["day"] == 4
