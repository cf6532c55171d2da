"""The usual Slack bot on Lambda, to compare with: `/blight NAME DICE` adds a roll to a counter.

It is spared what would only slow it: Bolt's call to `auth.test`, and boto3's resource layer.
"""

import os

import boto3
import d20
from slack_bolt import App
from slack_bolt.adapter.aws_lambda import SlackRequestHandler
from slack_bolt.authorization import AuthorizeResult

TABLE = os.environ["BLIGHT_TABLE"]
dynamodb = boto3.client("dynamodb")


def authorize(enterprise_id, team_id):
    return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id, bot_token="xoxb-unused")


app = App(authorize=authorize, process_before_response=True)


@app.command("/blight")
def count(ack, command):
    name, dice = command["text"].split()
    key = {"pk": {"S": f"counter#{command['channel_id']}"}, "sk": {"S": name}}
    item = dynamodb.get_item(TableName=TABLE, Key=key, ConsistentRead=True).get("Item")
    roll = d20.roll(dice)
    total = roll.total + (int(item["total"]["N"]) if item else 0)
    dynamodb.put_item(TableName=TABLE, Item=key | {"total": {"N": str(total)}})
    ack(text=f"{name} rolls {roll}, and is at {total}.", response_type="in_channel")


handler = SlackRequestHandler(app).handle
