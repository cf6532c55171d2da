"""`blightkeeper serve`, from the checkout and from a built wheel."""

import os
import socket
import subprocess
import sys
import urllib.request
import zipfile
from contextlib import closing
from http.client import HTTPConnection

from blightkeeper.cli import main
from tests.support.server import serving
from tests.support.table import ADMIN_KEY, ALL_SYSTEMS, ROOT


def opened(server, link):
    campaign, token = server.links[link].partition("#")[2].split("/")
    return server.call("GET", f"/campaigns/{campaign}", token)[1]


def test_a_new_link_points_where_the_server_is(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("BLIGHT_PUBLIC_URL", raising=False)
    with serving(tmp_path / "a.db", "--demo") as server:
        campaign = server.links["GM"].partition("#")[2].split("/")[0]
        assert main(["link", campaign, "--db", str(tmp_path / "a.db")]) == 0
    assert capsys.readouterr().out.startswith(f"{server.url}/#{campaign}/")


def test_the_demo_is_in_mid_story_and_it_and_the_admin_key_are_kept(tmp_path):
    with serving(tmp_path / "a.db", "--demo", BLIGHT_ADMIN_KEY="") as server:
        key = server.links["New campaign"].rpartition("/")[2]
        state = opened(server, "GM")
        assert [opened(server, link)["role"] for link in ("Player", "Shared screen")] == ["player", "display"]
    touched = {
        gauge["system"]
        for who in state["characters"]
        for gauge in who["gauges"]
        if gauge["value"] != gauge["start"]
    }
    assert touched == set(ALL_SYSTEMS)
    assert state["schedule"]
    assert (tmp_path / "a.db-admin-key").stat().st_mode & 0o077 == 0
    with serving(tmp_path / "a.db", "--demo", BLIGHT_ADMIN_KEY="") as server:
        assert opened(server, "GM")["characters"] == state["characters"]
        assert server.call("POST", "/campaigns", key, {"name": "Mine", "systems": []})[0] == 201


def test_an_upload_past_the_limit_gets_its_refusal_whether_or_not_it_is_all_sent(tmp_path):
    with serving(tmp_path / "a.db") as server:
        for sent in (30 * 2**20, 0):
            with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=60)) as connection:
                headers = {"Authorization": f"Bearer {ADMIN_KEY}", "Content-Length": str(30 * 2**20)}
                connection.request("POST", "/api/v1/restores", b" " * sent, headers)
                response = connection.getresponse()
                assert (response.status, b"4 MB" in response.read()) == (413, True)
        assert server.call("GET", "/systems")[0] == 200


def test_a_port_in_use_and_a_file_that_is_no_database_are_said_plainly(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("BLIGHT_TABLE", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1]), "--db", str(tmp_path / "a.db")]) == 1
    assert "--port" in capsys.readouterr().err
    (tmp_path / "notes.txt").write_text("not a database " * 100)
    assert main(["serve", "--port", "0", "--db", str(tmp_path / "notes.txt")]) == 1
    assert "database" in capsys.readouterr().err


def test_the_wheel_carries_the_page_and_serves_it_from_anywhere(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    page = site / "blightkeeper" / "frontend" / "index.html"
    page.write_text(page.read_text(encoding="utf-8") + "<!-- from the wheel -->", encoding="utf-8")
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        serving(tmp_path / "a.db", PYTHONPATH=os.fspath(site)) as server,
        browser.open(server.url) as response,
    ):
        assert b"from the wheel" in response.read()
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
