import subprocess
import sys

import pytest
import yaml

from blightkeeper.chat.platform import NOTE, WRONG
from blightkeeper.chat.slack.doctor import SCOPES
from blightkeeper.chat.slack.setup import SlackSetup
from blightkeeper.chat.slack.web import COMMANDS, INTERACTIONS
from blightkeeper.cli.doctor import examine
from blightkeeper.wiring import Settings
from tests.support.server import clean_environment, serving
from tests.support.slack import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, fake_slack
from tests.support.table import ROOT


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    db = tmp_path_factory.mktemp("doctor") / "a.db"
    with serving(db, SLACK_SIGNING_SECRET=SIGNING_SECRET) as running:
        yield Settings(db=str(db), public_url=running.url, chats=(SlackSetup(SIGNING_SECRET),))


@pytest.fixture
def slack():
    with fake_slack() as stand_in:
        yield stand_in


@pytest.fixture
def sound(server, slack):
    return with_changes(server, bot_token=BOT_TOKEN, app_token=APP_TOKEN, api_url=slack.api_url)


def with_changes(settings, public_url=None, **slack):
    return settings._replace(
        public_url=public_url or settings.public_url, chats=(settings.chats[0]._replace(**slack),)
    )


def found(settings, verdict):
    return [finding.text for finding in examine(settings) if finding.verdict == verdict]


def test_a_sound_set_up_has_nothing_to_mend_and_nothing_is_posted(sound, slack):
    assert not found(sound, WRONG) + found(sound, NOTE) + slack.messages


@pytest.mark.parametrize(
    ("changed", "advice"),
    [
        ({"signing_secret": "another"}, "another SLACK_SIGNING_SECRET"),
        ({"signing_secret": BOT_TOKEN}, "holds a token"),
        ({"signing_secret": "", "app_token": ""}, "everything from Slack is refused"),
        ({"bot_token": APP_TOKEN}, "not a bot's token"),
        ({"bot_token": "xoxb-revoked"}, "Copy it again"),
        ({"app_token": BOT_TOKEN}, "not an app's token"),
        ({"app_token": "xapp-revoked"}, "connections:write"),
        ({"public_url": "blight.example.com"}, "not an address"),
    ],
)
def test_each_mistake_is_named_with_its_remedy_and_no_secret(sound, changed, advice):
    (text,) = found(with_changes(sound, **changed), WRONG)
    assert advice in text
    assert not any(secret in text for secret in (SIGNING_SECRET, BOT_TOKEN, APP_TOKEN, "-revoked"))


def test_a_missing_scope_is_named(sound, slack):
    slack.scopes = "commands,chat:write"
    assert "lacks chat:write.public" in found(sound, WRONG)[0]


def test_an_address_with_no_server_is_named(sound):
    assert "HTTP 40" in found(sound._replace(public_url=f"{sound.public_url}/elsewhere"), WRONG)[0]
    with fake_slack() as gone:
        pass
    assert "Nothing answers" in found(sound._replace(public_url=gone.url), WRONG)[0]


def test_what_is_optional_is_only_noted(server):
    assert not found(server, WRONG)
    laptop, no_token = found(server, NOTE)
    assert "Socket Mode" in laptop and "no forms" in no_token


def test_a_missing_table_is_named(aws_endpoint):
    assert "does not exist" in found(Settings(table="absent"), WRONG)[0]


@pytest.mark.parametrize(("contents", "status"), [(None, 0), ("not a database" * 99, 1)])
def test_it_fails_only_if_something_is_wrong_and_makes_no_database(tmp_path, contents, status):
    db = tmp_path / "a.db"
    if contents:
        db.write_text(contents)
    command = [sys.executable, "-m", "blightkeeper", "doctor", "--db", db]
    done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr, db.exists()) == (status, "", bool(contents))
    assert "Slack is not set up" in done.stdout


def test_the_manifest_asks_for_just_these_scopes_and_names_our_endpoints():
    manifest = yaml.safe_load((ROOT / "infra/slack-manifest.yaml").read_text(encoding="utf-8"))
    (command,) = manifest["features"]["slash_commands"]
    assert manifest["oauth_config"]["scopes"] == {"bot": list(SCOPES)}
    assert command["should_escape"] and command["url"] == f"https://example.com{COMMANDS}"
    assert manifest["settings"]["interactivity"]["request_url"] == f"https://example.com{INTERACTIONS}"
