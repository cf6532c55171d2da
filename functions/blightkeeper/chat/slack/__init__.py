"""Slack: checking and reading its requests, and rendering and sending what the chat has to say."""
