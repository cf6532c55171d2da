"""`make deploy`: checks that it can, then builds, deploys the stack and uploads the page."""

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import botocore.session
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

from blightkeeper.chat.discord.application import Application
from blightkeeper.chat.discord.setup import DiscordSetup
from blightkeeper.chat.discord.web import INTERACTIONS
from blightkeeper.service.errors import NotPosted
from infra.bundle import ROOT
from infra.upload import upload_page

PARAMETERS = {
    "AdminKey": "BLIGHT_ADMIN_KEY",
    "SlackSigningSecret": "SLACK_SIGNING_SECRET",
    "SlackBotToken": "SLACK_BOT_TOKEN",
    "DiscordPublicKey": "DISCORD_PUBLIC_KEY",
    "DiscordBotToken": "DISCORD_BOT_TOKEN",
    "DiscordGuilds": "DISCORD_GUILDS",
    "AlarmEmail": "BLIGHT_ALARM_EMAIL",
    "RequestsPerSecond": "BLIGHT_REQUESTS_PER_SECOND",
    "JobsAtOnce": "BLIGHT_JOBS_AT_ONCE",
    "LogDays": "BLIGHT_LOG_DAYS",
}
"""Each parameter of the template, and the variable that sets it. One that is not set keeps its value."""
MIN_KEY_LENGTH = 16
STACK_LENGTH = 48
"""CloudFront allows a name 64 letters, and ours end with the region."""
MANIFEST = ROOT / "infra/slack-manifest.yaml"
PLACEHOLDER = "https://example.com"


class Cannot(Exception):
    """What stands in the way, and how to mend it."""


def deploy(name: str, sam: str) -> None:
    parameters = {key: os.environ[each].strip() for key, each in PARAMETERS.items() if each in os.environ}
    _check_settings(name, parameters)
    session = botocore.session.get_session()
    region = _check_account(session)
    if discord := _discord_application():
        parameters["DiscordPublicKey"] = discord.public_key
    cloudformation = session.create_client("cloudformation", region)
    if not _outputs(cloudformation, name) and "AdminKey" not in parameters:
        parameters["AdminKey"] = secrets.token_urlsafe(24)
        # Said at once, so that it is not lost if a later step fails.
        print(f"Your admin key, which creates campaigns. Keep it: {parameters['AdminKey']}", flush=True)
    _run_sam(sam, "build")
    with tempfile.TemporaryDirectory() as private:
        # In a file, since every user of a machine can read a command line.
        file = Path(private, "parameters.yaml")
        file.write_text(json.dumps(parameters), encoding="utf-8")
        _run_sam(
            sam,
            "deploy",
            f"--stack-name={name}",
            f"--region={region}",
            *([f"--parameter-overrides=file://{file}"] if parameters else []),
            "--capabilities=CAPABILITY_IAM",
            "--resolve-s3",
            f"--s3-prefix={name}",
            "--no-confirm-changeset",
            "--no-fail-on-empty-changeset",
        )
    outputs = _outputs(cloudformation, name)
    upload_page(session.create_client("s3", region), outputs["PageBucket"], ROOT / "frontend")
    _tell(outputs["PageUrl"], parameters.get("AdminKey", "ADMIN_KEY"))
    if discord:
        _connect_discord(discord, outputs["PageUrl"] + INTERACTIONS)


def _discord_application() -> Application | None:
    setup = DiscordSetup.from_environment()
    try:
        return Application(setup.platform()) if setup.bot_token else None
    except NotPosted as fault:
        raise Cannot(f"DISCORD_BOT_TOKEN could not be used. {fault}") from None


def _connect_discord(app: Application, url: str) -> None:
    """An address that is set already may be another installation's, and is left alone."""
    try:
        app.register()
        if not app.endpoint:
            app.send_interactions_to(url)
    except NotPosted as fault:
        sys.exit(f"The stack is deployed, but Discord is not connected. {fault} Run `make deploy` again.")
    print(f"/blight is registered with Discord.\n  Add it to a server: {app.invitation}")
    if app.endpoint not in ("", url):
        print(f"  Discord still sends commands to {app.endpoint}.")
        print(f"  To move them here, set the app's Interactions Endpoint URL to {url}")


def _check_settings(name: str, parameters: dict[str, str]) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name) or len(name) > STACK_LENGTH:
        raise Cannot(f"STACK takes up to {STACK_LENGTH} letters, digits and hyphens, a letter first.")
    if "AdminKey" in parameters and len(parameters["AdminKey"]) < MIN_KEY_LENGTH:
        raise Cannot(
            f"BLIGHT_ADMIN_KEY needs at least {MIN_KEY_LENGTH} characters. Lengthen it, or unset it."
        )


def _check_account(session: Any) -> str:
    """Return the region, once AWS has accepted the credentials."""
    region: str | None = os.environ.get("AWS_REGION") or session.get_config_variable("region")
    if not region:
        raise Cannot("No AWS region is set. Try: AWS_REGION=us-east-1 make deploy")
    try:
        account = session.create_client("sts", region).get_caller_identity()["Account"]
    except NoCredentialsError:
        raise Cannot(
            "No AWS credentials were found. Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        ) from None
    except ClientError as error:
        raise Cannot(f"AWS refused the credentials. Renew them, or set AWS_PROFILE. {error}") from None
    print(f"Deploying to account {account} in {region}.", flush=True)
    return region


def _outputs(cloudformation: Any, name: str) -> dict[str, str]:
    """The stack's outputs, or none before its first deploy."""
    try:
        [stack] = cloudformation.describe_stacks(StackName=name)["Stacks"]
    except ClientError as error:
        if "does not exist" in str(error):
            return {}
        raise
    if stack["StackStatus"] == "ROLLBACK_COMPLETE":
        raise Cannot(
            f"The first deploy of {name} failed, and AWS cannot update what is left. "
            f"Remove it: .venv-sam/bin/sam delete --stack-name {name}"
        )
    return {output["OutputKey"]: output["OutputValue"] for output in stack.get("Outputs", ())}


def _run_sam(sam: str, step: str, *options: str) -> None:
    if subprocess.run([sam, step, *options], cwd=ROOT, check=False).returncode:
        raise Cannot(f"`sam {step}` failed, and says why above. The page was not uploaded.")


def _tell(url: str, admin_key: str) -> None:
    print("\nFor Slack, create an app from this manifest at https://api.slack.com/apps and install it:\n")
    print(MANIFEST.read_text(encoding="utf-8").replace(PLACEHOLDER, url))
    print("Then, once: SLACK_SIGNING_SECRET=... SLACK_BOT_TOKEN=xoxb-... make deploy\n")
    print("For Discord, once: DISCORD_BOT_TOKEN=... make deploy\n")
    print(f"Blightkeeper is at {url}/")
    print(f"  New campaign: {url}/#admin/{admin_key}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stack", help="the name of the CloudFormation stack")
    parser.add_argument("sam", help="the SAM CLI's program")
    arguments = parser.parse_args()
    try:
        deploy(arguments.stack, arguments.sam)
    except (Cannot, BotoCoreError, ClientError, OSError) as obstacle:
        sys.exit(f"Cannot deploy. {obstacle}")
    except KeyboardInterrupt:
        sys.exit("Stopped. AWS finishes any change that it has begun; then run `make deploy` again.")


if __name__ == "__main__":
    main()
