"""`make test` finds a browser where people have one, or else gets one."""

import pytest

from tests.support.find_browser import browser_path, installed


@pytest.mark.parametrize(
    "place",
    [
        "bin/microsoft-edge",
        "opt/google/chrome/chrome",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "home/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        "x86/Microsoft/Edge/Application/msedge.exe",
        "local/Google/Chrome/Application/chrome.exe",
    ],
)
def test_an_installed_browser_is_found(tmp_path, place):
    folders = {"PATH": "bin", "HOME": "home", "PROGRAMFILES(X86)": "x86", "LOCALAPPDATA": "local"}
    environment = {name: str(tmp_path / folder) for name, folder in folders.items()}
    assert installed(environment, tmp_path) is None
    (tmp_path / place).parent.mkdir(parents=True)
    (tmp_path / place).touch(0o700)
    assert installed(environment, tmp_path) == str(tmp_path / place)


def test_with_none_installed_one_is_downloaded_once_or_the_remedy_is_named(tmp_path):
    own = tmp_path / "chrome"
    with pytest.raises(AssertionError, match="apt-get install chromium"):
        browser_path(own, lambda: None, lambda: False)
    assert browser_path(own, lambda: None, lambda: not own.touch()) == own
    assert browser_path(own, lambda: None, lambda: pytest.fail("It is there already.")) == own
