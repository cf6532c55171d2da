import json

import pytest

from blightkeeper.engine.refusals import Refusal
from tests.support.character_files import effect, foundry, foundry_class, gear, read

SAVES = "system.bonuses.abilities.save"
CON = "system.abilities.con.value"


def test_a_character_is_worked_out_from_their_class():
    fields, notes = read(foundry())
    assert fields == {
        "level": 5,
        "str": 8,
        "dex": 12,
        "con": 14,
        "int": 10,
        "wis": 16,
        "cha": 9,
        "str_save": -1,
        "dex_save": 1,
        "int_save": 0,
        "max_hp": 38,
        "hp": 20,
        "con_save": 2,
        "wis_save": 6,
        "cha_save": -1,
        "spell_level": 3,
        "alignment": "N",
        "deity": "The Lantern",
    }
    assert notes == ""


def test_an_item_that_sets_constitution_raises_hit_points_and_the_save():
    fields, _ = read(foundry(gear(effect(CON, "19", mode=4))))
    assert (fields["con"], fields["max_hp"], fields["con_save"]) == (19, 48, 4)


def test_effects_add_before_they_upgrade_whatever_their_order():
    assert read(foundry(effects=[effect(CON, "19", mode=4), effect(CON, "+2")]))[0]["con"] == 19


@pytest.mark.parametrize(
    ("item", "save"),
    [
        (gear(effect(SAVES, "+1")), 3),
        (gear(effect(SAVES, "+1"), attunement="required", attuned=True), 3),
        (gear(effect(SAVES, "+1"), attunement=2), 3),
        (gear(effect(SAVES, "+1"), attunement="required"), 2),
        (gear(effect(SAVES, "+1"), equipped=False), 2),
        (gear(effect(SAVES, "+1", disabled=True)), 2),
        (gear(effect(SAVES, "+1", transfer=False)), 2),
        (gear(effect(SAVES, "+max(1, @abilities.wis.mod)[aura]")), 5),
        (gear(effect("system.abilities.con.proficient", "1", mode=5)), 5),
        (gear(effect("flags.dnd5e.diamondSoul", "true", mode=5)), 5),
        (
            gear(
                {
                    "system": {
                        "changes": [{"key": "system.rolls.ability.save.bonus", "type": "add", "value": 2}]
                    }
                }
            ),
            4,
        ),
    ],
)
def test_an_item_changes_a_save_only_while_in_use(item, save):
    assert read(foundry(item))[0]["con_save"] == save


@pytest.mark.parametrize(
    "charm",
    [
        effect(SAVES, "+1d4"),
        effect(SAVES, "@scale.x"),
        effect(SAVES, "9**9**9"),
        effect(SAVES, "1", mode=0),
        effect(SAVES, "1", duration={"seconds": 60}),
    ],
)
def test_an_effect_that_is_not_a_lasting_number_is_noted(charm):
    fields, notes = read(foundry(effects=[charm]))
    assert fields["con_save"] == 2
    assert "`con_save` leaves out Charm" in notes


@pytest.mark.parametrize(("equipped", "save"), [(True, 3), (False, 2)])
def test_the_old_layout_counts_the_actors_copy_of_an_effect_once(equipped, save):
    ring = effect(SAVES, "+1", origin="Actor.a1.Item.g1")
    file = foundry(gear(ring, equipped=equipped), effects=[ring])
    assert read(json.loads(json.dumps(file).replace('"system', '"data')))[0]["con_save"] == save


def test_hit_points_take_rolls_and_bonuses_and_at_least_one_a_level():
    file = foundry(
        classes=[foundry_class(levels=3, rolls=["max", 1, 6])],
        effects=[effect("system.attributes.hp.bonuses.level", "2"), effect(CON, "6", mode=5)],
        attributes={"hp": {"bonuses": {"overall": "@classes.cleric.levels"}}},
    )
    assert read(file)[0]["max_hp"] == (6 + 1 + 4) + 3 * 2 + 3


def test_an_effect_on_a_finished_total_is_noted():
    _, notes = read(foundry(effects=[effect("system.abilities.con.save", "2")]))
    assert "The saves leave out Charm" in notes


def test_a_level_without_hit_points_leaves_them_out():
    fields, notes = read(foundry(classes=[foundry_class(rolls=["max"])]))
    assert not fields.keys() & {"hp", "max_hp"}
    assert "`max_hp` and `hp` are left out" in notes


@pytest.mark.parametrize(
    ("classes", "slot"),
    [
        ([("none", 9)], 0),
        ([("full", 20)], 9),
        ([("half", 1)], 0),
        ([("half", 5)], 2),
        ([("artificer", 1)], 1),
        ([("third", 2)], 0),
        ([("third", 7)], 2),
        ([("pact", 17)], 5),
        ([("half", 5), ("full", 2)], 2),
        ([("pact", 3), ("full", 2)], 2),
    ],
)
def test_the_highest_slot_follows_the_class_tables(classes, slot):
    items = [foundry_class(kind, levels, progression=kind) for kind, levels in classes]
    assert read(foundry(classes=items))[0]["spell_level"] == slot


def test_a_subclass_can_bring_the_spells():
    knight = {"type": "subclass", "system": {"classIdentifier": "fighter", "spellcasting": "third"}}
    assert (
        read(foundry(knight, classes=[foundry_class("Fighter", progression="none")]))[0]["spell_level"] == 1
    )


def test_an_npc_goes_by_its_challenge_rating_and_type():
    file = foundry(
        classes=[],
        details={"cr": 9, "type": {"value": "undead"}, "spellLevel": 7, "alignment": "Any evil"},
        attributes={"hp": {"value": 70, "max": 90}},
        traits={"di": {"value": ["necrotic"]}},
    )
    fields, notes = read(file | {"type": "npc"})
    assert (fields["wis_save"], fields["max_hp"], fields["spell_level"], fields["npc"]) == (7, 90, 4, True)
    assert set(fields["tags"]) == {"nonhumanoid", "undead", "immune-necrotic"}
    assert "`alignment` is left out" in notes
    assert "`level` is left out" in notes


@pytest.mark.parametrize("other", [{"type": "vehicle"}, {"_stats": {"systemId": "pf2e"}}])
def test_other_actors_are_refused(other):
    with pytest.raises(Refusal, match="only dnd5e characters and NPCs"):
        read(foundry() | other)
