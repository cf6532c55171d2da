"""The function behind /slack/."""

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.lambdas.chat import chat_handler

    handler = chat_handler("slack")
