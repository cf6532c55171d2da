"""Every view of the demo, from a real `blightkeeper serve`: accessible, fitting, light and printable."""

import re

import pytest
from playwright.sync_api import expect

from blightkeeper.rules import SYSTEMS
from tests.support.browser import LAPTOP, PHONE, first_view_bytes, form, inspect, press
from tests.support.server import serving
from tests.support.table import ROOT


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("demo") / "demo.db", "--demo") as server:
        token = server.links["GM"].rpartition("/")[2]
        assert (
            server.call("POST", "/campaigns/demo/commands", token, {"text": "ask party check dc=12"})[0]
            == 200
        )
        yield server


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "dark"), (PHONE, "light")], ids=["laptop", "phone"])
def test_the_gms_views_are_accessible_and_fit(demo, visit, device, scheme):
    page = visit(demo.links["GM"], device, color_scheme=scheme)
    inspect(page)
    press(page, "What are the odds? Next day")
    expect(page.locator(".chances").first).to_be_visible()
    inspect(page, "dialog")
    press(page, "Close")
    for tab in "World", "Odds", "Rules", "Campaign":
        press(page, tab)
        expect(page.locator("main h2").first).to_be_visible()
        inspect(page, "main")
    press(page, "Change the settings")
    inspect(page, "dialog")
    press(page, "Close", "Links", "Make a link")
    expect(page.locator(".qr")).to_be_visible()
    inspect(page, "main")


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"])
def test_a_players_views_are_accessible_and_fit(demo, visit, device, scheme):
    page = visit(demo.links["Player"], device, color_scheme=scheme)
    expect(page.locator(".chart").first).to_contain_text("transformation")
    inspect(page)
    press(page, "I rolled…")
    expect(page.locator(".keys")).to_be_visible()
    inspect(page, "dialog")
    press(page, "Close", "DC…")
    form(page).get_by_text("More options").click()
    inspect(page, "dialog")
    press(page, "Close", *["Log"] * (device is PHONE))
    page.get_by_role("combobox", name="Command").fill("roll 3d6")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_be_visible()
    page.keyboard.type("c")
    inspect(page)


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "dark"), (PHONE, "light")], ids=["laptop", "phone"])
def test_the_other_screens_are_accessible_and_fit(demo, visit, device, scheme):
    screens = {
        demo.links["Shared screen"]: ".banner",
        f"{demo.url}/": ".card",
        f"{demo.url}/#demo/wrong": ".empty",
    }
    for url, sign in screens.items():
        page = visit(url, device, color_scheme=scheme)
        expect(page.locator(sign).first).to_be_visible()
        inspect(page)


def test_a_sheet_prints_on_one_page(demo, visit):
    page = visit(demo.links["Player"])
    expect(page.locator(".chart").first).to_be_visible()
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_largest_first_view_is_under_100_kb_compressed(demo, browser):
    assert 30_000 < first_view_bytes(browser, demo.links["GM"]) < 100_000


def test_the_page_names_no_system_and_never_writes_html():
    files = [file for file in (ROOT / "frontend").rglob("*") if file.suffix in (".js", ".html", ".css")]
    banned = re.compile(
        "|".join([r"innerHTML", *(rf"\b{system.name}\b" for system in SYSTEMS)]), re.IGNORECASE
    )
    assert len(files) > 10
    assert [file.name for file in files if banned.search(file.read_text())] == []
