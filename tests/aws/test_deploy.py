"""The deploy script, against moto. A stand-in for the SAM CLI makes a stack of just the bucket."""

import json
import os
import subprocess
import sys
from uuid import uuid4

import pytest
import yaml

from infra.deploy import PARAMETERS
from tests.support import aws
from tests.support.discord import BOT_TOKEN, PUBLIC_KEY, fake_discord
from tests.support.template import ROOT, template

URL = "https://d111111abcdef8.cloudfront.net"
SAM = """#!{python}
import json, pathlib, sys
import botocore.session

options = dict(each.partition("=")[::2] for each in sys.argv[2:])
file = options.get("--parameter-overrides", "").removeprefix("file://")
parameters = json.loads(pathlib.Path(file).read_text()) if file else {{}}
with open(sys.argv[0] + ".calls", "a") as calls:
    print(json.dumps([sys.argv[1:], parameters]), file=calls)
if sys.argv[1] == {fails!r}:
    sys.exit(1)
if sys.argv[1] == "deploy" and file:
    cloudformation = botocore.session.get_session().create_client("cloudformation")
    cloudformation.create_stack(StackName=options["--stack-name"], TemplateBody={stack!r})
"""
STACK = {
    "Resources": {"PageBucket": {"Type": "AWS::S3::Bucket"}},
    "Outputs": {"PageUrl": {"Value": URL}, "PageBucket": template()["Outputs"]["PageBucket"]},
}


class Deployer:
    def __init__(self, folder):
        self.sam, self.name = folder / "sam", f"test-{uuid4().hex[:8]}"

    def __call__(self, fails=None, without=(), **variables):
        self.sam.write_text(SAM.format(python=sys.executable, fails=fails, stack=json.dumps(STACK)))
        self.sam.chmod(0o700)
        kept = {
            key: value for key, value in os.environ.items() if key not in (*without, *PARAMETERS.values())
        }
        command = [sys.executable, "-m", "infra.deploy", self.name, self.sam]
        return subprocess.run(command, cwd=ROOT, env=kept | variables, capture_output=True, text=True)

    def sam_calls(self):
        calls = self.sam.with_suffix(".calls")
        return [json.loads(line) for line in calls.read_text().splitlines()] if calls.exists() else []


@pytest.fixture
def deploy(aws_endpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("BOTO_CONFIG", os.devnull)
    return Deployer(tmp_path)


def test_a_first_deploy_builds_uploads_and_prints_what_comes_next(deploy, aws_endpoint):
    done = deploy(SLACK_BOT_TOKEN=" xoxb-pasted\n")
    assert done.returncode == 0, done.stderr
    (build, _), (arguments, parameters) = deploy.sam_calls()
    assert (build, arguments[0]) == (["build"], "deploy")
    assert parameters == {"SlackBotToken": "xoxb-pasted", "AdminKey": parameters["AdminKey"]}
    assert "xoxb-pasted" not in str(arguments) + done.stdout
    assert f"{URL}/#admin/{parameters['AdminKey']}" in done.stdout

    manifest = yaml.safe_load(done.stdout.split("install it:")[1].split("Then, once")[0])
    assert manifest["features"]["slash_commands"][0]["url"] == f"{URL}/slack/commands"
    assert manifest["settings"]["interactivity"]["request_url"] == f"{URL}/slack/interactions"

    [stack] = aws.client("cloudformation", aws_endpoint).describe_stacks(StackName=deploy.name)["Stacks"]
    [bucket] = [each["OutputValue"] for each in stack["Outputs"] if each["OutputKey"] == "PageBucket"]
    assert aws.client("s3", aws_endpoint).get_object(Bucket=bucket, Key="index.html")["ContentLength"]


def test_an_upgrade_keeps_the_admin_key_and_slacks_secrets(deploy):
    deploy(SLACK_SIGNING_SECRET="set-once")
    assert deploy().returncode == 0
    assert deploy.sam_calls()[-1][1] == {}


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"without": ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"]}, "No AWS credentials"),
        ({"without": ["AWS_DEFAULT_REGION"]}, "AWS_REGION"),
        ({"AWS_PROFILE": "misspelt"}, "misspelt"),
        ({"BLIGHT_ADMIN_KEY": "short"}, "BLIGHT_ADMIN_KEY needs at least 16"),
    ],
)
def test_what_is_missing_is_named_before_anything_is_made(deploy, setting, named):
    done = deploy(**setting)
    assert (done.returncode, deploy.sam_calls()) == (1, [])
    assert named in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("endpoint", [None, "https://another.example/discord/interactions"])
def test_discords_token_is_enough_to_connect_it_unless_it_serves_another_installation(deploy, endpoint):
    with fake_discord() as discord:
        discord.endpoint = endpoint
        done = deploy(DISCORD_BOT_TOKEN=BOT_TOKEN, DISCORD_API_URL=discord.api_url)
    assert done.returncode == 0, done.stderr
    assert deploy.sam_calls()[-1][1]["DiscordPublicKey"] == PUBLIC_KEY
    assert discord.commands and discord.endpoint == (endpoint or f"{URL}/discord/interactions")
    assert "oauth2/authorize" in done.stdout and BOT_TOKEN not in done.stdout


def test_a_token_that_discord_refuses_is_named_before_anything_is_made(deploy):
    with fake_discord() as discord:
        done = deploy(DISCORD_BOT_TOKEN="stale", DISCORD_API_URL=discord.api_url)
    assert "Reset Token" in done.stderr and not deploy.sam_calls()


def test_a_failed_build_deploys_nothing(deploy):
    assert "`sam build` failed" in deploy(fails="build").stderr
    assert len(deploy.sam_calls()) == 1
