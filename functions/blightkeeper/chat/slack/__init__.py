"""Blightkeeper in Slack: the slash command, buttons, forms, and what is posted to a channel."""
