"""Beginning a campaign and keeping it: links, the world, settings, the schedule and files."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, catch_up, form, press, submit
from tests.support.files import pieces, split_exports, whole_log
from tests.support.table import ADMIN_KEY, Seat


def test_a_first_visit_leads_to_a_player_at_the_table_until_the_link_is_revoked(site, visit):
    page = visit(f"{site.service.public_url}/")
    page.get_by_label("The campaign's name").fill("Ashfall")
    page.get_by_role("checkbox", name="GURPS").check()
    page.get_by_label("Admin key").fill("a guess")
    press(page, "Begin the campaign")
    expect(page.get_by_role("alert")).to_contain_text("admin key")
    page.get_by_label("Admin key").fill(ADMIN_KEY)
    press(page, "Begin the campaign", "Open the campaign", "Add a character")
    form(page).get_by_label("Name", exact=True).fill("Sora")
    press(page, "Apply, and add another")
    expect(form(page).get_by_label("Name", exact=True)).to_be_empty()
    submit(page, name="Dai", ht=12, will=12)
    expect(page.locator(".member h3")).to_have_text(["Sora", "Dai"])
    press(page, "Invite players", "Make everyone's link")
    expect(page.get_by_role("img", name="QR code of the link for Dai")).to_be_visible()

    phone = visit(page.get_by_label("Link for Dai", exact=True).input_value(), PHONE)
    expect(phone.get_by_role("meter")).to_have_attribute("aria-valuetext", "12 of 12 TP")

    press(page.get_by_role("row", name="Dai"), "Revoke")
    press(page.get_by_role("dialog"), "Revoke")
    expect(phone.get_by_text("This link opens nothing")).to_be_visible()
    expect(phone.get_by_role("meter")).to_have_count(0)

    page.get_by_role("link", name="other campaigns").click()
    page.get_by_role("link", name="Ashfall").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ashfall")


def test_places_deeds_and_tables_are_written_and_edited_by_form(gm, visit):
    page = visit(gm)
    press(page, "World", "New place")
    submit(page, name="Crypt", haunted=True, filth="reek")
    crypt = page.locator(".record", has_text="Crypt")
    press(crypt, "Edit")
    submit(page, filth="", spring=True)
    press(crypt, "Move here")
    submit(page)
    expect(crypt).to_contain_text("Thorn, Wren")
    press(page, "New deed")
    submit(page, deed="betrayal", dice="3d8")
    page.get_by_text("Diseases (d6)").click()
    press(page, "Rewrite")
    page.get_by_label("Entries", exact=True).fill("cough, wet\n\nflux")
    press(page, "Save")
    expect(page.get_by_text("Diseases (d2)")).to_be_visible()

    state = gm.state()
    assert state["books"]["place"][0]["record"] == {"haunted": True, "spring": True}
    assert state["books"]["deed"][0]["text"] == "3d8"
    assert state["tables"]["diseases"] == ["cough, wet", "flux"]


def test_an_edit_sends_only_what_changed(gm, visit):
    page = visit(gm)
    press(page, "Thorn", "Edit the sheet")
    gm.do("damage Thorn 5")
    submit(page, level=3, con="")
    thorn = gm.sheet("Thorn")
    assert (thorn["hp"], thorn["sheet"]["level"], thorn["sheet"].get("con")) == (35, 3, None)

    gm.do("fix Thorn contamination.level=2 contamination.mutations=chitinous-skin,lambent-glow")
    catch_up(page)
    press(page, "Fix")
    submit(page, **{"darkone.points": 1})
    assert gm.log()[0]["command"] == "fix Thorn darkone.points=1"

    before = gm.state()["settings"]
    press(page, "Campaign", "Change the settings")
    # "Not set" would read as "nobody sees it", and change nothing.
    expect(form(page).locator('[name="taint.visible"]')).to_have_count(3)
    submit(page, **{"corruption.spread": True})
    assert gm.state()["settings"] == before | {"corruption.spread": True}

    press(page, "Change the settings")
    form(page).get_by_role("checkbox", name="Dread").uncheck()
    submit(page)
    press(page, "Party")
    expect(page.locator(".member").first.locator(".gauge")).to_have_count(5)


def test_a_schedule_is_set_in_the_browsers_zone_paused_and_turned_off(gm, visit):
    page = visit(gm, timezone_id="Europe/Berlin")
    press(page, "Campaign", "Set a schedule")
    submit(page, at="21:30", on="thu")
    expect(page.locator("main")).to_contain_text("every Thursday at 21:30, Europe/Berlin")
    press(page, "Pause")
    expect(page.locator("main")).to_contain_text("It is paused")
    press(page, "Resume")
    expect(page.locator("main")).to_contain_text("Next run")
    press(page, "Turn off")
    expect(page.locator("main")).to_contain_text("Set a schedule")


def test_dropped_files_bring_in_characters_and_a_bad_one_is_named(gm, visit):
    page = visit(gm)
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["{}"], "notes.json"));
        dataTransfer.items.add(new File(["name,max_hp\\nOru,41\\n"], "party.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(page.locator(".plans li", has_text="notes.json")).to_contain_text("It cannot be brought in")
    press(page, "Import")
    expect(page.locator(".member h3")).to_have_text(["Thorn", "Wren", "Oru"])


def test_the_log_downloads_and_an_export_is_restored_from_the_first_page(site, gm, visit):
    gm.do("damage Thorn 9", "add Ghoul npc=yes")
    page = visit(gm)
    press(page, "Campaign")

    def downloaded(name, card):
        with page.expect_download() as download:
            press(page.locator(".record", has_text=card), name)
        return download.value

    for card, ending in ("The log", ".csv"), ("The chronicle", ".md"):
        for name, secrets in ("With your secrets", True), ("For the players", False):
            file = downloaded(name, card)
            assert file.suggested_filename.endswith(ending)
            assert "9 damage" in file.path().read_text()
            assert ("Ghoul" in file.path().read_text()) is secrets

    other = visit(f"{site.service.public_url}/#admin/{ADMIN_KEY}")
    other.get_by_label("Restore an export").set_input_files(
        downloaded("Export the campaign", "An export").path()
    )
    press(other, "Open the campaign")
    expect(other.locator(".health").first).to_have_text("31 / 40 HP")
    assert gm.id not in other.url


def test_an_export_in_parts_goes_out_and_comes_back_through_the_page(site, gm, visit):
    gm.do("damage Thorn 9")
    split_exports(site, 1)
    page = visit(gm)
    with page.expect_download() as download:
        press(page, "Campaign", "Export the campaign")
    assert len(download.value.path().read_bytes().splitlines()) == 3

    other = visit(f"{site.service.public_url}/#admin/{ADMIN_KEY}")
    other.route("**/restores", lambda route: (route.fetch(), route.abort()), times=1)
    other.get_by_label("Restore an export").set_input_files(download.value.path())
    press(other, "Open the campaign")
    expect(other.locator(".health").first).to_have_text("31 / 40 HP")
    (id,) = set(site.service.store.campaigns()) - {gm.id}
    token = site.call("POST", f"/campaigns/{id}/links", ADMIN_KEY, json={"gm": True}).json["token"]
    assert whole_log(Seat(site, id, token)) == whole_log(gm)


def test_a_restore_that_is_stopped_by_a_reload_goes_on_and_outlasts_a_mistyped_key(site, gm, visit, tmp_path):
    gm.do("damage Thorn 9")
    split_exports(site, 1)
    (file := tmp_path / "rot.json").write_bytes(b"".join(pieces(gm)))
    page, keys = visit(f"{site.service.public_url}/"), []

    def restore(admin_key):
        page.get_by_label("Admin key").fill(admin_key)
        page.get_by_label("Restore an export").set_input_files(file)

    page.on("request", lambda sent: sent.method == "POST" and keys.append(sent.headers["idempotency-key"]))
    # The first part gets through, and the next hangs.
    page.route("**/restores", lambda route: None)
    page.route("**/restores", lambda route: route.continue_(), times=1)
    restore(ADMIN_KEY)
    expect(page.get_by_text("of 3 log entries")).to_be_visible()
    page.reload()
    page.unroute("**/restores")
    expect(page.locator(".unanswered")).to_contain_text("Choose the same file again")
    restore("a guess")
    expect(page.get_by_role("alert")).to_contain_text("admin key")
    restore(ADMIN_KEY)
    expect(page.get_by_label("The GM link")).to_be_visible()
    expect(page.locator(".unanswered")).to_have_count(0)
    assert len(set(keys)) == 1
