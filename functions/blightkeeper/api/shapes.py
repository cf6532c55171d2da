"""The JSON Schemas of the API's answers, for OpenAPI."""

from blightkeeper.engine.character import Json

TEXT: Json = {"type": "string"}
WHOLE: Json = {"type": "integer"}
FLAG: Json = {"type": "boolean"}
OBJECT: Json = {"type": "object"}


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def many(item: Json) -> Json:
    return {"type": "array", "items": item}


def or_null(plain: Json) -> Json:
    return plain | {"type": [plain["type"], "null"]}


def one_of(*words: str) -> Json:
    return {"enum": list(words)}


def record(optional: Json | None = None, /, **required: Json) -> Json:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


_GAUGE = {"system": TEXT, "label": TEXT, "value": WHOLE, "start": WHOLE, "end": WHOLE, "text": TEXT}
_TOLD = {"text": TEXT, "lines": many(ref("Line")), "rolls": many(ref("Roll"))}

SHAPES: dict[str, Json] = {
    "Problem": record({"needs": record(sides=WHOLE, reason=TEXT)}, title=TEXT, status=WHOLE, detail=TEXT),
    "Systems": record(systems=many(record(name=TEXT, title=TEXT, game=TEXT, summary=TEXT, sheet=many(TEXT)))),
    "Created": record(id=TEXT, gm_token=TEXT, url=TEXT),
    "Restored": record(id=TEXT, gm_token=TEXT, url=TEXT, notes=many(TEXT)),
    "Imported": record(characters=many(TEXT), notes=many(TEXT), entry=or_null(TEXT)),
    "Roll": record(sides=WHOLE, face=WHOLE, entered=FLAG, reason=TEXT),
    "Line": record(
        text=TEXT,
        tone=one_of("routine", "plain", "better", "worse", "grave"),
        who=or_null(TEXT),
        dice=TEXT,
        hidden=FLAG,
        story=FLAG,
    ),
    "Gauge": record(**_GAUGE, marks=many({"type": "array", "prefixItems": [WHOLE, TEXT]}), dice=many(WHOLE)),
    "Answer": record(
        **_TOLD,
        entry=or_null(TEXT),
        results=many(OBJECT),
        gauges=many(record(**_GAUGE, name=TEXT, was=TEXT, worse=FLAG)),
    ),
    "Character": record(
        {"gm_notes": many(TEXT)},
        name=TEXT,
        status=one_of("alive", "dead", "risen"),
        risen_as=or_null(TEXT),
        controller=one_of("player", "gm"),
        hp=or_null(WHOLE),
        temp_hp=WHOLE,
        max_hp=or_null(WHOLE),
        alignment=or_null(TEXT),
        deity=or_null(TEXT),
        place=or_null(TEXT),
        archived=FLAG,
        mine=FLAG,
        sheet=OBJECT,
        effects=many(record(system=TEXT, key=TEXT, text=TEXT, boon=FLAG)),
        gauges=many(ref("Gauge")),
        offers=many(record(label=TEXT, system=TEXT, action=TEXT, options=OBJECT)),
    )
    | {"description": "Also one object of state keys for each system that the caller may see."},
    "Campaign": record(
        {"settings": OBJECT, "tables": OBJECT, "upcoming": many(record(name=TEXT, minutes=WHOLE, text=TEXT))},
        id=TEXT,
        name=TEXT,
        role=one_of("gm", "player", "display"),
        day=WHOLE,
        minutes=WHOLE,
        time=TEXT,
        systems=many(TEXT),
        characters=many(ref("Character")),
        asks=many(
            record(id=TEXT, prompt=TEXT, waiting=many(TEXT), answered=many(TEXT), edge=FLAG, bonus=FLAG)
        ),
        schedule=or_null(
            record(
                job=one_of("rest", "tick"),
                at=TEXT,
                tz=TEXT,
                on=many(TEXT),
                next=or_null(TEXT),
                paused=FLAG,
                text=TEXT,
            )
        ),
        books=OBJECT,
    ),
    "Actions": record(
        actions=many(
            record(system=TEXT, name=TEXT, command=TEXT, help=TEXT, example=TEXT, options=many(OBJECT))
        )
    ),
    "Entry": record(
        {"undone": FLAG, "undoable": FLAG},
        **_TOLD,
        id=TEXT,
        at=WHOLE,
        minutes=WHOLE,
        by=TEXT,
        command=or_null(TEXT),
        hidden=FLAG,
        undoes=or_null(TEXT),
    ),
    "Log": record(entries=many(ref("Entry")), next=or_null(TEXT)),
    "Tracks": record(tracks=many(record(**_GAUGE, points=many(many(WHOLE))))),
    "NewLink": record(id=TEXT, token=TEXT, url=TEXT, qr=many(TEXT)),
    "Links": record(
        links=many(
            record(
                id=TEXT,
                role=one_of("gm", "player", "display"),
                characters=many(TEXT),
                from_slack=FLAG,
                current=FLAG,
                created=WHOLE,
            )
        )
    ),
    "OpenAPI": OBJECT,
}
