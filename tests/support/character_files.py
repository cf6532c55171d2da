"""Small character files in each format, with only the parts that the readers look at."""

import json

from blightkeeper.importers import read_file


def read(file):
    """The one character's fields, and the notes as one text."""
    imported = read_file(json.dumps(file).encode())
    (sheet,) = imported.characters
    return sheet.fields, " ".join(imported.notes)


def gcs(**parts):
    return {
        "version": 5,
        "profile": {"name": "Wren"},
        "attributes": [
            {"attr_id": "st", "adj": 1},
            {"attr_id": "iq", "adj": 3},
            {"attr_id": "ht", "adj": 2},
            {"attr_id": "will", "adj": -1},
            {"attr_id": "hp", "adj": 2, "damage": 4},
        ],
        **parts,
    }


def attribute_bonus(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount, **more}


def foundry_class(name="Cleric", levels=5, die="d8", progression="full", rolls=None, **system):
    rolls = rolls or ["max"] + ["avg"] * (levels - 1)
    return {
        "name": name,
        "type": "class",
        "system": {
            "levels": levels,
            "hd": {"denomination": die},
            "spellcasting": {"progression": progression},
            "advancement": [{"type": "HitPoints", "value": dict(enumerate(rolls, start=1))}],
            **system,
        },
    }


def effect(key, value, mode=2, **more):
    return {"name": "Charm", "changes": [{"key": key, "mode": mode, "value": value}], **more}


def gear(*effects, **system):
    return {"_id": "g1", "type": "equipment", "system": {"equipped": True, **system}, "effects": effects}


def foundry(*items, classes=None, effects=(), **system):
    """By default a level 5 cleric: 38 HP, and saves of +2, +6 and -1."""
    return {
        "name": "Oda",
        "type": "character",
        "system": {
            "abilities": {
                "str": {"value": 8},
                "dex": {"value": 12},
                "con": {"value": 14},
                "int": {"value": 10},
                "wis": {"value": 16, "proficient": 1},
                "cha": {"value": 9},
            },
            "attributes": {"hp": {"value": 20, "max": None}},
            "details": {"alignment": "True neutral", "faith": "The Lantern"},
            **system,
        },
        "items": [*([foundry_class()] if classes is None else classes), *items],
        "effects": effects,
    }


def beyond_class(name="Fighter", level=5, first=True, features=(), divisor=None, die=10):
    return {
        "level": level,
        "isStartingClass": first,
        "definition": {
            "name": name,
            "hitDice": die,
            "canCastSpells": divisor is not None,
            "spellRules": {"multiClassSpellSlotDivisor": divisor},
        },
        "classFeatures": [
            {"definition": {"id": number, "name": title, "requiredLevel": needs}}
            for number, title, needs in features
        ],
    }


def modifier(kind, target, value=None, by=0, **more):
    return {"type": kind, "subType": target, "value": value, "componentId": by, **more}


def beyond(**parts):
    """By default a level 5 fighter with no proficiencies: 40 HP, and saves of +2, +0 and +3."""
    return {
        "name": "Tam",
        "alignmentId": 5,
        "stats": [{"id": stat, "value": value} for stat, value in enumerate((10, 10, 14, 10, 10, 16), 1)],
        "baseHitPoints": 30,
        "removedHitPoints": 3,
        "classes": [beyond_class()],
        **parts,
    }
