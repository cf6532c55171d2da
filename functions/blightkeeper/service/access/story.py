"""Y4: `say=`, the story that leads a command's reply."""

from blightkeeper.engine.events import Audience, Event, Viewer
from blightkeeper.rules.core.declaration import CORE

SAID = CORE.event("said", "{text}", together="{text}")


def story_events(text: str, events: list[Event], caller: Viewer) -> list[Event]:
    """The story for all who see any of these events: once for the party or the GM, or for each owner."""
    widest = min(event.audience for event in events)
    readers: list[int | None] = [None]
    if widest != Audience.PARTY:
        seen = (e for e in events if e.audience == Audience.OWNER or e.character in caller.characters)
        owners = dict.fromkeys(e.character for e in seen if e.audience == Audience.OWNER or not caller.gm)
        widest, readers = (Audience.OWNER, list(owners)) if owners else (Audience.GM, readers)
    return [Event(SAID.key, events[0].minutes, id, None, widest, {"text": text}, []) for id in readers]
