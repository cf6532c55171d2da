"""The shared screen at 720p: readable, steady, and no way to anywhere else."""

import pytest
from playwright.sync_api import expect

from tests.support.table import ALL_SYSTEMS

TV = {"viewport": {"width": 1280, "height": 720}}
MEASURE = """(banners) => banners.map((banner) => {
    const { x, y, right, bottom } = banner.getBoundingClientRect();
    const read = [...banner.querySelectorAll("h2, .health b, .reading")];
    return {
        box: [x, y, right, bottom],
        smallest: Math.min(...read.map((each) => parseFloat(getComputedStyle(each).fontSize))),
        cut: read.some((each) => each.getBoundingClientRect().bottom > bottom),
    };
})"""


@pytest.mark.parametrize("systems", [("contamination",), ALL_SYSTEMS], ids=["one", "five"])
def test_one_to_eight_characters_fill_it_in_large_type_and_stay_put(site, visit, systems):
    gm = site.table(*systems)
    page = visit(gm.link(display=True), TV)
    banners = page.locator(".banner")
    for count in range(1, 9):
        gm.do(f'add "Brother Aldous {count}" max_hp=20')
        expect(banners).to_have_count(count)
        before = banners.evaluate_all(MEASURE)
        assert min(each["smallest"] for each in before) >= 28
        assert not any(each["cut"] for each in before)
        right, bottom = (max(each["box"][side] for each in before) for side in (2, 3))
        assert (1240 < right <= 1280, 600 < bottom <= 720) == (True, True)
    gm.do("fix party contamination.level=4 contamination.mutations=rasping,belly-maw")
    expect(banners.last.locator(".reading").first).to_contain_text("4")
    assert banners.evaluate_all(MEASURE) == before


def test_a_party_roll_is_told_for_everyone_and_the_gravest_news_has_its_moment(site, visit):
    gm = site.table("contamination")
    gm.do("add Squire count=5", "add Pluto", "fix Pluto contamination.level=5")
    page = visit(gm.link(display=True), TV, before=lambda page: page.clock.install())
    site.dice.loaded = [20] * 5 + [1]
    gm.roll("contamination gain party dc=15")
    expect(page.locator(".drama")).to_contain_text("Pluto")
    page.clock.fast_forward(9000)
    expect(page.locator(".drama")).to_have_count(0)
    expect(page.locator(".banner .news")).to_have_count(6)
    expect(page.locator(".ticker")).to_contain_text("Pluto")


def test_it_shows_no_refusal_and_no_link_even_once_it_is_revoked(gm, visit):
    screen = gm.link(display=True)
    gm.do("rest long Thorn")
    assert "Skipped" in gm.do("rest long party")["text"]
    assert "Skipped" not in screen.log()[0]["text"]
    page = visit(screen, TV)
    expect(page.locator(".banner")).to_have_count(2)
    expect(page.locator("a, input")).to_have_count(0)
    gm.call("DELETE", f"/links/{screen.link_id}")
    expect(page.get_by_text("a new link")).to_be_visible()
    expect(page.locator("a, input")).to_have_count(0)


def test_seven_gauges_keep_their_names_and_bars_and_an_ask_is_said_once(site, visit):
    gm = site.table(*ALL_SYSTEMS, "sanity", "stress")
    gm.do("add Squire count=4 max_hp=20", "ask party check dc=12")
    page = visit(gm.link(display=True), TV)
    expect(page.locator(".ticker")).to_have_text("A check, DC 12")
    expect(page.locator(".banner").last.get_by_role("meter")).to_have_count(7)
    page.evaluate("document.fonts.ready")
    labels = page.locator(".banner .label span")
    assert labels.evaluate_all("(all) => all.filter((each) => each.scrollWidth > each.clientWidth)") == []
    assert not any(each["cut"] for each in page.locator(".banner").evaluate_all(MEASURE))
