"""All the declared rules together, and the part of them that a campaign runs."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from marshmallow import Schema

from blightkeeper.engine.actions import DICE_OPTIONS, LOG_OPTIONS, WHO_OPTION, Action, Who
from blightkeeper.engine.events import SKIPPED
from blightkeeper.engine.hook import Hook
from blightkeeper.engine.options import Option
from blightkeeper.engine.rule_sets import RuleSet, System

Hooks = Mapping[Hook[..., Any], list[tuple[System, Callable[..., Any]]]]


class Rulebook:
    def __init__(self, shared: Sequence[RuleSet], systems: Sequence[System]) -> None:
        self.systems = {system.name: system for system in systems}
        self.rule_sets = rule_sets = [*shared, *systems]
        self.actions = {action.key: action for rule_set in rule_sets for action in rule_set.actions.values()}
        self.events = {key: kind for rule_set in rule_sets for key, kind in rule_set.events.items()}
        self.events[SKIPPED.key] = SKIPPED
        self.timers = {key: kind for rule_set in rule_sets for key, kind in rule_set.timers.items()}
        self.settings = {key: value for system in systems for key, value in system.settings.items()}
        self._hooks: dict[tuple[str, ...], Hooks] = {}
        self._options: dict[str, dict[str, Option]] = {}
        self._schemas: dict[str, Schema] = {}

    def hooks(self, running: tuple[str, ...]) -> Hooks:
        """What those systems do at each hook, in G6's order."""
        if running not in self._hooks:
            table = defaultdict(list)
            for name in running:
                for hook, function in self.systems[name].hooks.items():
                    table[hook].append((self.systems[name], function))
            self._hooks[running] = table
        return self._hooks[running]

    def options(self, action: Action) -> dict[str, Option]:
        """Everything that an action takes, whichever systems run."""
        if action.key not in self._options:
            options: dict[str, Option] = {} if action.who is Who.NONE else {"who": WHO_OPTION}
            options |= action.options
            for rule_set in self.rule_sets:
                for group in action.takes:
                    options |= rule_set.groups.get(group, {})
            self._options[action.key] = options if action.reads else options | DICE_OPTIONS | LOG_OPTIONS
        return self._options[action.key]

    def schema(self, action: Action) -> Schema:
        """Made on first use: a cold start pays only for the action that was typed."""
        if action.key not in self._schemas:
            self._schemas[action.key] = Schema.from_dict(dict(self.options(action)))()
        return self._schemas[action.key]

    def system_of(self, action: Action, option: str) -> str | None:
        """The system that added an option to an action, if one did."""
        for system in self.systems.values():
            if any(option in system.groups.get(group, ()) for group in action.takes):
                return system.name
        return None
