"""Options written back the way that they are typed."""

from typing import Any

from blightkeeper.engine.character import Json


def as_typed(values: Json) -> str:
    """Options written back the way they are typed."""
    return " ".join(f"{key}={_typed(value)}" for key, value in values.items())


def _typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ",".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return f'"{text}"' if " " in text else text or "none"
