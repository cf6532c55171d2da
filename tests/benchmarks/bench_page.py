"""The page in Chromium: its weight, and how soon a tap shows, with a small party and the largest."""

from statistics import median

from blightkeeper.service.access.credentials import Token
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.rulebook import make_rulebook
from blightkeeper.stores.sqlite import SqliteStore
from tests.benchmarks.measure import Row
from tests.benchmarks.parties import scratch_db, story
from tests.support.browser import LAPTOP, chromium, first_view_bytes
from tests.support.server import serving
from tests.support.table import ADMIN_KEY

ROUNDS = 9

# From the click until the frame after the one in which `watched` has changed.
TAP = """async ([target, watched]) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const anything = { subtree: true, childList: true, attributes: true, characterData: true };
    const changed = new Promise((done) => new MutationObserver((_, self) => done(self.disconnect()))
        .observe(document.querySelector(watched), anything));
    const start = performance.now();
    document.querySelector(target).click();
    await changed;
    await painted();
    return performance.now() - start;
}"""

SCROLL = """async (selector) => {
    const frames = [];
    for (let n = 0, last = await new Promise(requestAnimationFrame); n < 120; n++) {
        document.querySelector(selector).scrollBy(0, 60);
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
    }
    return frames.sort((a, b) => a - b)[113];
}"""

READ_IT_ALL = """async () => {
    const [{ state }, { readEarlier }] = [await import("/js/store.js"), await import("/js/sync.js")];
    while (state.earlier) await readEarlier();
}"""


def campaign(server, db, size, entries):
    systems = [system["name"] for system in server.call("GET", "/systems")[1]["systems"]]
    made = server.call("POST", "/campaigns", ADMIN_KEY, {"name": "Bench", "systems": systems})[1]
    store = SqliteStore(db)
    service, (_, commands) = CampaignService(store, make_rulebook()), story(size, seed=size)
    for command in ["roll 1d20"] * (entries - len(commands)) + commands:
        service.command(made["id"], Token(made["gm_token"]), command)
    store.close()
    return made["url"]


def tap(page, target, watched):
    times = []
    for _ in range(ROUNDS):
        times.append(page.evaluate(TAP, [target, watched]))
        page.wait_for_timeout(500)
    return median(times)


def run():
    with scratch_db() as db, serving(db, "--demo") as server, chromium() as browser:
        for who, url in server.links.items():
            yield Row(f"first view, as sent: {who}", first_view_bytes(browser, url) / 1000, "KB", at_most=100)
        for size, entries in (6, 100), (200, 10_000):
            url = campaign(server, db, size, entries)
            page = browser.new_page(**LAPTOP)
            page.goto(url)
            page.wait_for_selector(".member")
            table = f"{size} characters, {entries:,} entries"
            yield Row(f"{table}: first view", page.evaluate("performance.now()"), "ms")
            yield Row(
                f"{table}: a tap's outcome", tap(page, ".clock button", "bk-outcome"), "ms", at_most=100
            )
            yield Row(f"{table}: a tap, in the log", tap(page, ".clock button", ".entries"), "ms")
            yield Row(f"{table}: ticking a box", tap(page, ".tick input", ".aim"), "ms", at_most=100)
            yield Row(f"{table}: scrolling, 95th centile frame", page.evaluate(SCROLL, "html"), "ms")
            page.evaluate(READ_IT_ALL)
            yield Row(
                f"{table}, all open: a tap's outcome",
                tap(page, ".clock button", "bk-outcome"),
                "ms",
                at_most=100,
            )
            yield Row(f"{table}, all open: 95th centile frame", page.evaluate(SCROLL, ".entries"), "ms")
            page.close()
