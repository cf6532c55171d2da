"""Writes whose answer is lost, or that never arrive: each counts once, and is never taken for another."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, catch_up, form, press
from tests.support.table import ADMIN_KEY


def cut_the_answer(page, path):
    """The server takes the next such request, and the page never hears."""

    def cut(route):
        route.fetch()
        route.abort()

    page.route(f"**{path}", cut, times=1)


def notices(page):
    return page.locator(".unanswered")


def damage_thorn(page):
    press(page, "Damage")
    form(page).get_by_label("Wren").uncheck()
    form(page).get_by_label("Amount").fill("5")
    form(page).locator("[type=submit]").press("Enter")


@pytest.fixture
def after_a_cut_hit(gm, visit):
    page = visit(gm)
    cut_the_answer(page, "/actions/table/damage")
    damage_thorn(page)
    expect(notices(page)).to_contain_text("Damage · Thorn · Amount 5")
    assert gm.sheet("Thorn")["hp"] == 35
    return page


def test_a_new_hit_just_like_an_unanswered_one_counts_as_well(gm, after_a_cut_hit):
    page = after_a_cut_hit
    gm.do("day rest=no")
    damage_thorn(page)
    press(page, "A new one")
    expect(page.locator(".health").first).to_have_text("30 / 40 HP")
    press(notices(page), "Try again")
    expect(notices(page)).to_have_count(0)
    expect(page.locator(".outcome")).to_contain_text("35")
    assert gm.sheet("Thorn")["hp"] == 30


@pytest.mark.parametrize("way", ["Try again", "The same one"])
def test_after_a_reload_it_is_settled_with_its_own_key(gm, after_a_cut_hit, way):
    page = after_a_cut_hit
    page.reload()
    if way == "The same one":
        damage_thorn(page)
    press(page, way)
    expect(page.locator(".outcome")).to_contain_text("5 damage")
    expect(notices(page)).to_have_count(0)
    assert gm.sheet("Thorn")["hp"] == 35
    damage_thorn(page)
    expect(page.locator(".health").first).to_have_text("30 / 40 HP")


def test_a_throttled_retry_settles_nothing(after_a_cut_hit):
    page = after_a_cut_hit
    page.route("**/actions/table/damage", lambda route: route.fulfill(status=429), times=1)
    with page.expect_response("**/actions/table/damage"):
        press(page, "Try again")
    page.reload()
    expect(notices(page)).to_have_count(1)


def test_it_is_not_sent_again_once_the_server_has_forgotten_its_key(after_a_cut_hit):
    page = after_a_cut_hit
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 24 * 3600)
    page.reload()
    expect(notices(page)).to_contain_text("too old")
    expect(button(page, "Try again")).to_have_count(0)


def test_it_is_shown_to_no_other_link_in_the_same_browser(gm, after_a_cut_hit):
    page = after_a_cut_hit
    page.evaluate(
        "(token) => location.hash = location.hash.replace(/\\/.*/, `/${token}`)", gm.player("Wren").token
    )
    expect(page.get_by_role("heading", name="Wren", exact=True)).to_be_visible()
    expect(notices(page)).to_have_count(0)


def test_a_page_that_is_closed_while_it_waits_remembers_what_it_sent(gm, visit):
    page = visit(gm)
    held = []
    page.route("**/actions/table/wait", lambda route: held.append(route.fetch()), times=1)
    press(page, "An hour")
    expect(page.locator(".hour")).to_have_text("1 hour after dawn")
    expect(notices(page)).to_have_count(0)
    page.reload()
    press(page, "Try again")
    expect(page.locator(".outcome")).to_contain_text("It is day 1, 1 hour after")
    assert gm.state()["minutes"] == 60


def enter_offline(page, face):
    expect(page.get_by_role("dialog")).to_contain_text("Roll a d")
    page.context.set_offline(True)
    press(page.get_by_role("dialog"), face)
    expect(notices(page)).to_contain_text(f"you rolled {face}")
    page.context.set_offline(False)


@pytest.mark.parametrize("left", [True, False])
def test_a_real_die_entered_offline_is_never_the_next_roll(gm, visit, left):
    page = visit(gm.player("Thorn"))
    page.get_by_label("I roll my own dice").check()
    press(page, "Check")
    enter_offline(page, "3")
    press(page, *(["Leave it", "Check"] if left else ["Check", "A new one"]))
    press(page.get_by_role("dialog"), "17")
    expect(page.locator(".outcome .die")).to_have_text(["17"])
    assert [roll["face"] for entry in gm.log() for roll in entry["rolls"]] == [17]


def test_an_asked_roll_goes_on_from_its_first_die_after_a_reload(gm, visit):
    gm.do("ask Thorn check dc=15 edge=advantage")
    page = visit(gm.player("Thorn"))
    press(page, "I rolled…")
    enter_offline(page, "3")
    page.reload()
    press(page, "Try again")
    press(page.get_by_role("dialog"), "17")
    expect(page.locator(".outcome .die")).to_have_text(["3", "17"])
    assert not gm.state()["asks"]


def test_an_unanswered_command_leaves_the_box_and_counts_once(gm, visit):
    page = visit(gm)
    cut_the_answer(page, "/commands")
    box = page.get_by_role("combobox", name="Command")
    box.fill("damage Thorn 5")
    box.press("Enter")
    expect(notices(page)).to_contain_text("damage Thorn 5")
    expect(box).to_have_value("")
    press(page, "Try again")
    expect(page.locator(".outcome")).to_contain_text("5 damage")
    assert gm.sheet("Thorn")["hp"] == 35


def test_an_unanswered_import_is_named_and_counts_once(gm, visit, tmp_path):
    (file := tmp_path / "party.csv").write_text("name,max_hp\nOru,41\n")
    page = visit(gm)
    cut_the_answer(page, "/imports")
    page.get_by_label("Import files").set_input_files(file)
    press(page, "Import")
    expect(notices(page)).to_contain_text("party.csv")
    gm.do("set Oru max_hp=50")
    page.reload()
    page.get_by_label("Import files").set_input_files(file)
    press(page, "Import", "The same one")
    expect(page.locator(".outcome")).to_contain_text("Oru")
    expect(notices(page)).to_have_count(0)
    assert gm.sheet("Oru")["max_hp"] == 50


def test_an_unanswered_link_is_made_once_and_revoked_once(gm, visit):
    page = visit(gm)
    cut_the_answer(page, "/links")
    page.route(
        "**/links", lambda route: route.continue_() if route.request.method == "GET" else route.fallback()
    )
    press(page, "Links", "Make a link")
    expect(notices(page)).to_contain_text("A link for Thorn")
    page.reload()
    press(page, "Links", "Make a link")
    expect(page.get_by_label("Link for Thorn", exact=True)).to_be_visible()
    assert len(gm.get("/links")["links"]) == 2

    cut_the_answer(page, "/links/*")
    catch_up(page)
    press(page.get_by_role("row", name="Thorn"), "Revoke")
    press(page.get_by_role("dialog"), "Revoke")
    press(page, "Try again")
    expect(page.get_by_label("Link for Thorn", exact=True)).to_have_count(0)
    expect(notices(page)).to_have_count(0)


def test_an_unanswered_new_campaign_is_found_again_and_the_admin_key_is_not_stored(site, visit):
    page = visit(f"{site.service.public_url}/#admin/{ADMIN_KEY}")
    made = []

    def cut(route):
        made.append(route.fetch().json()["id"])
        route.abort()

    def begin():
        page.get_by_label("The campaign's name").fill("Ashfall")
        page.get_by_role("checkbox", name="GURPS").check()
        press(page, "Begin the campaign")

    page.route("**/campaigns", cut, times=1)
    begin()
    expect(notices(page)).to_contain_text("Ashfall")
    assert ADMIN_KEY not in page.evaluate("JSON.stringify(localStorage)")
    page.reload()
    begin()
    press(page, "The same one", "Open the campaign")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ashfall")
    assert made[0] in page.url
