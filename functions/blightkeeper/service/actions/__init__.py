"""The actions that need more than the rules. Importing a module declares its own."""

from blightkeeper.service.actions import asks, forecasts, lookups, members, requests, schedule, undo, words  # noqa: F401
