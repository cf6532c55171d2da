import json
import random

import pytest

from blightkeeper.engine import limits
from blightkeeper.engine.refusals import Refusal
from blightkeeper.importers import read_file
from blightkeeper.rules.core.sheet import SHEET_OPTIONS
from tests.support import character_files as files

SAMPLES = [
    files.gcs(
        traits=[
            {
                "name": "Greed",
                "cr": 9,
                "levels": 1,
                "modifiers": [{"name": "Mild"}],
                "features": [files.attribute_bonus("ht", 1, per_level=True)],
            }
        ]
    ),
    files.foundry(files.gear(files.effect("system.abilities.con.value", "@prof + 1"))),
    files.beyond(
        classes=[files.beyond_class(features=[(1, "Aura", 1)], divisor=2)],
        inventory=[{"equipped": True, "definition": {"id": 7}}],
        modifiers={
            "class": [files.modifier("bonus", "saving-throws", by=1, statId=6)],
            "item": [files.modifier("set", "constitution-score", 19, by=7)],
        },
    ),
]
ODD_VALUES = [
    None,
    True,
    0,
    -7,
    2.5,
    10**6,
    10**400,
    float("nan"),
    float("inf"),
    "",
    "x" * 600,
    "\ud800\0",
    "1/0",
    [],
    [None],
    [[1]],
    {},
    {"value": {}},
]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"Dear diary",
        b"[1, 2]",
        b"{}",
        b"PK\x03\x04",
        b"<?xml ?>",
        bytes(range(256)),
        b'{"a":' * 100_000,
        b'{"version": 5, "traits": []}',
    ],
    ids=lambda data: repr(data[:12]),
)
def test_any_other_file_is_told_which_kinds_we_read(data):
    with pytest.raises(Refusal, match="We read GURPS Character Sheet"):
        read_file(data)


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(Refusal, match="at most 4 MB"):
        read_file(b" " * (limits.FILE_BYTES + 1))


def test_an_endless_list_is_refused():
    with pytest.raises(Refusal, match="`traits` should be a list of at most 5,000"):
        files.read(files.gcs(traits=[{}] * 5_001))


def test_json_cut_short_is_refused_with_the_place():
    with pytest.raises(Refusal, match="line 2, column"):
        read_file(b'{"name":\n"Bo')


def test_a_wrong_type_is_refused_by_its_path():
    with pytest.raises(Refusal, match=r"`classes\[0\].level` should be a number"):
        files.read(files.beyond(classes=[{"level": float("nan")}]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_may_be_saved_by_a_windows_editor(encoding):
    assert read_file(json.dumps(files.gcs()).encode(encoding)).characters[0].name == "Wren"


def test_a_long_name_is_cut_with_a_note():
    imported = read_file(json.dumps(files.beyond(name="Tam" * 50)).encode())
    assert len(imported.characters[0].name) == limits.NAME_LENGTH
    assert "`name` is cut" in imported.notes[0]


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def is_read(data):
    """False if refused. What is read must fit a sheet, and be text that can be stored."""
    try:
        imported = read_file(data)
    except Refusal:
        return False
    for sheet in imported.characters:
        assert sheet.fields == {
            key: SHEET_OPTIONS[key].deserialize(value) for key, value in sheet.fields.items()
        }
    assert json.dumps(imported, ensure_ascii=False, allow_nan=False).encode()
    return True


@pytest.mark.parametrize("sample", SAMPLES, ids=["gcs", "foundry", "beyond"])
def test_mangled_json_is_read_or_refused(sample):
    dice = random.Random(1)
    outcomes = set()
    for _ in range(1_000):
        file = json.loads(json.dumps(sample))
        for holder, key in dice.sample(list(slots(file)), dice.randint(1, 3)):
            holder[key] = dice.choice(ODD_VALUES)
        outcomes.add(is_read(json.dumps(file).encode()))
    assert outcomes == {True, False}


def test_a_mangled_table_is_read_or_refused():
    dice = random.Random(1)
    outcomes = set()
    for _ in range(500):
        data = bytearray(b'sep=,\nname,level,hp,tags,away\nBo,3,5/9,"undead, evil",no\nAl,1,4,,\n')
        for _ in range(dice.randint(1, 3)):
            data[dice.randrange(len(data))] = dice.choice(b'\0\r\n",; 9x\x81\xe9\xff')
        outcomes.add(is_read(bytes(data)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("sample", SAMPLES, ids=["gcs", "foundry", "beyond"])
def test_a_character_is_found_inside_a_wrapper(sample):
    for wrapped in (
        {"actor": sample},
        [sample],
        {"ok": True, "data": {"type": "export", "actors": [sample]}},
    ):
        assert files.read(wrapped) == files.read(sample)


def test_a_list_of_characters_gives_them_all():
    assert [sheet.name for sheet in read_file(json.dumps(SAMPLES).encode()).characters] == [
        "Wren",
        "Oda",
        "Tam",
    ]


@pytest.mark.parametrize("temporary", [0, 7])
def test_temporary_hit_points_come_in(temporary):
    foundry = files.foundry(attributes={"hp": {"value": 0, "temp": temporary}})
    for file in (foundry, files.beyond(removedHitPoints=40, temporaryHitPoints=temporary)):
        fields, _ = files.read(file)
        assert (fields["hp"], fields["temp_hp"]) == (0, temporary)


@pytest.mark.parametrize(
    ("file", "key"),
    [
        (files.beyond(overrideHitPoints=0), "max_hp"),
        (files.beyond(overrideStats=[{"id": 1, "value": 0}]), "str"),
        ({"version": 1, "ST": 0, "IQ": 10, "HT": 10}, "max_hp"),
    ],
)
def test_a_zero_that_a_sheet_cannot_hold_is_noted_and_not_replaced(file, key):
    fields, notes = files.read(file)
    assert key not in fields
    assert f"`{key}`" in notes
    assert "0" in notes


@pytest.mark.parametrize("sample", SAMPLES, ids=["gcs", "foundry", "beyond"])
def test_whole_numbers_may_be_written_with_a_point(sample):
    assert files.read(json.loads(json.dumps(sample), parse_int=float)) == files.read(sample)
