"""The usual Discord bot on Lambda, to compare with: `/blight NAME DICE` adds a roll to a counter.

It is spared boto3's resource layer, which would only slow it.
"""

import os

import boto3
import d20
from apig_wsgi import make_lambda_handler
from discord_interactions import InteractionResponseType, verify_key_decorator
from flask import Flask, request

TABLE = os.environ["BLIGHT_TABLE"]
dynamodb = boto3.client("dynamodb")
app = Flask(__name__)


@app.post("/discord/interactions")
@verify_key_decorator(os.environ["DISCORD_PUBLIC_KEY"])
def count():
    name, dice = request.json["data"]["options"][0]["value"].split()
    key = {"pk": {"S": f"counter#{request.json['channel_id']}"}, "sk": {"S": name}}
    item = dynamodb.get_item(TableName=TABLE, Key=key, ConsistentRead=True).get("Item")
    roll = d20.roll(dice)
    total = roll.total + (int(item["total"]["N"]) if item else 0)
    dynamodb.put_item(TableName=TABLE, Item=key | {"total": {"N": str(total)}})
    answer = {"content": f"{name} rolls {roll}, and is at {total}.", "allowed_mentions": {"parse": []}}
    return {"type": InteractionResponseType.CHANNEL_MESSAGE_WITH_SOURCE, "data": answer}


handler = make_lambda_handler(app)
