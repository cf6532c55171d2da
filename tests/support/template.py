"""template.yaml, read as CloudFormation reads it."""

import re
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
FUNCTIONS = ("Api", "Slack", "Discord", "Sweep", "Job", "Live")
POST_TO_SOCKETS = (
    "execute-api:ManageConnections",
    "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Sockets}/live/POST/@connections/*",
)
SOCKETS_HOST = "${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}"


class _Loader(yaml.SafeLoader):
    """Reads `!Ref Table` as {"Ref": "Table"}."""


def _tagged(loader, tag, node):
    return {tag: node.value if isinstance(node, yaml.ScalarNode) else loader.construct_sequence(node)}


_Loader.add_multi_constructor("!", _tagged)


@cache
def template():
    return yaml.load((ROOT / "template.yaml").read_text(encoding="utf-8"), _Loader)


def properties(name):
    return template()["Resources"][name].get("Properties", {})


def all_of(kind):
    return [properties(name) for name, each in template()["Resources"].items() if each["Type"] == kind]


def function(name):
    """A function's properties, over those that all share."""
    shared, own = template()["Globals"]["Function"], properties(f"{name}Function")
    variables = shared["Environment"]["Variables"] | own.get("Environment", {}).get("Variables", {})
    merged = shared | own | {"Environment": variables}
    if isinstance(memory := merged["MemorySize"], dict):
        merged["MemorySize"] = template()["Parameters"][memory["Ref"]]["Default"]
    return merged


def text(value):
    """A reference as `!Sub` would spell it: `${Table.Arn}`. A condition is taken to hold."""
    if isinstance(value, str):
        return value
    if "If" in value:
        return text(value["If"][1])
    return value.get("Sub") or "${" + (value.get("Ref") or value["GetAtt"]) + "}"


def resolve(value, names):
    return re.sub(r"\$\{(.*?)\}", lambda match: names[match[1]], text(value))


def grants(name):
    """Each action that a function's role allows, with its resource."""
    role = properties(function(name)["Role"]["GetAtt"].removesuffix(".Arn"))
    assert role.keys() == {"AssumeRolePolicyDocument", "Policies"}, "A managed policy would grant more."
    return {
        (action, text(statement["Resource"]))
        for policy in role["Policies"]
        for statement in policy["PolicyDocument"]["Statement"]
        for action in statement["Action"]
    }
