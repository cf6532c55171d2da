"""The page works in Firefox too. `make test-firefox` runs this, and `make test` does not."""

from tests.support.firefox import firefox
from tests.support.server import serving

# Only a message on the socket can prompt a read once no timer runs.
STOP_TIMERS = "for (let id = setTimeout(() => {}); id; id--) clearTimeout(id); window.setTimeout = () => 0"


def test_a_gms_play_arrives_live_on_a_players_page(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    with serving(tmp_path / "demo.db", "--demo") as server, firefox(profile) as browser:
        player = browser.open(server.links["Player"])
        browser.wait_for(player, ".portrait .health", "38 / 52 HP")
        browser.evaluate(player, STOP_TIMERS)

        gm = browser.open(server.links["GM"])
        browser.click(gm, "[aria-label='Tick Thorn']")
        browser.click(gm, ".bar button", "Damage")
        browser.click(gm, "dialog [name=amount]")
        browser.type(gm, "7")
        browser.click(gm, "dialog [type=submit]")

        browser.wait_for(gm, ".member .health", "31 / 52 HP")
        browser.wait_for(player, ".portrait .health", "31 / 52 HP")
        browser.wait_for(player, ".entry", "Takes 7 damage")
        assert browser.errors == []
