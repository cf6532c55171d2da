"""The function behind /discord/."""

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.lambdas.chat import chat_handler

    handler = chat_handler("discord")
