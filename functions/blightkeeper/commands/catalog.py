"""The declarations as JSON, from which the page builds its forms and completion."""

from marshmallow import missing

from blightkeeper.commands.help import usable, usable_options, usage
from blightkeeper.engine.actions import SHARED, Action
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.options import Option
from blightkeeper.engine.rule_sets import System
from blightkeeper.engine.rulebook import Rulebook


def describe_system(system: System) -> Json:
    return {key: getattr(system, key) for key in ("name", "title", "game", "summary", "sheet")}


def catalog(game: Game, viewer: Viewer) -> list[Json]:
    """Every action that the viewer may take in this campaign."""
    actions = (action for name in (SHARED, *game.systems) for action in usable(game.rulebook, viewer, name))
    return [_action(game, viewer, action) for action in actions]


def _action(game: Game, viewer: Viewer, action: Action) -> Json:
    plain = ("system", "name", "command", "help", "example", "reads", "rolls", "featured")
    return {key: getattr(action, key) for key in plain} | {
        "usage": usage(action),
        "access": action.access.value,
        "who": action.who.value,
        "options": [
            _option(key, option) | _origin(game.rulebook, action, key)
            for key, option in usable_options(game, viewer, action).items()
        ],
    }


def _origin(rulebook: Rulebook, action: Action, key: str) -> Json:
    """The system that added an option and the group that holds it, by which a form arranges its fields."""
    groups = (
        name for name in action.takes for each in rulebook.rule_sets if key in each.groups.get(name, ())
    )
    return {"system": rulebook.system_of(action, key), "group": next(groups, None)}


def _option(key: str, option: Option) -> Json:
    plain = ("kind", "help", "required", "positional", "clearable")
    default = {} if option.load_default is missing else {"default": option.load_default}
    return {"name": key} | {name: getattr(option, name) for name in plain} | default | option.describe()
