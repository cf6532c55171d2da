"""The taps that wait for a second: the GM's approval, and a player's own agreement."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, press


def test_the_gm_approves_a_request_with_one_tap(gm, visit):
    gm.do("corruption gain Thorn 2d6", "request Thorn corruption cleanse Thorn")
    screen = visit(gm)
    press(screen, "World", "Party Approve?", "Approve")
    expect(screen.locator(".ask")).to_have_count(0)
    assert gm.sheet("Thorn")["corruption"]["pool"] == ""


def test_an_invocation_that_would_lose_the_character_warns_first(gm, visit):
    gm.do("darkone give Thorn 7", "ask Thorn check dc=10")
    phone = visit(gm.link(character="Thorn"), PHONE)
    phone.locator(".ask").get_by_role("button", name="Invoke").press("Enter")
    expect(phone.get_by_role("dialog")).to_contain_text("will be lost")
    assert gm.sheet("Thorn")["darkone"]["points"] == 7
