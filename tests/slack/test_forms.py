from tests.support.slack import Club, in_the_menu


def opened(user, label, card=""):
    assert not user.press(user.type(card).private, label)
    return user.slack.views[-1]


def fields(view):
    return [block["block_id"] for block in view["blocks"] if block["type"] == "input"]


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


def test_a_form_that_outlasts_its_reply_address_is_still_told(club, slack):
    form = opened(club.ann, in_the_menu("damage"))
    slack.fail("response_url", 404)
    assert "Thorn" in club.ann.submit(form, amount="3").public["text"]


def test_a_form_that_does_not_open_says_what_to_type(club, slack):
    slack.fail("views.open", "expired_trigger_id")
    assert "`/blight set " in club.ann.press(club.ann.type("").private, "Edit").privately


def test_a_form_can_ask_for_real_dice(club):
    question = club.ann.submit(opened(club.ann, in_the_menu("damage")), amount="1d4", manual="yes").private
    club.ann.press(question, "4")
    assert club.page().sheet("Thorn")["hp"] == 16


def test_an_edit_starts_from_the_temporary_hp_and_keeps_them(club):
    club.ann.type("set temp_hp=6")
    club.ann.submit(opened(club.ann, "Edit"), max_hp="25")
    (field,) = (each for each in opened(club.ann, "Edit")["blocks"] if each.get("block_id") == "temp_hp")
    assert field["element"]["initial_value"] == "6"
