import pytest

from tests.support.character_files import beyond, beyond_class, modifier, read


@pytest.mark.parametrize("file", [beyond(), {"data": beyond()}, {"character": beyond()}])
def test_a_character_reads_the_same_wrapped_or_not(file):
    fields, notes = read(file)
    assert fields == {
        "level": 5,
        "str": 10,
        "dex": 10,
        "con": 14,
        "int": 10,
        "wis": 10,
        "cha": 16,
        "str_save": 0,
        "dex_save": 0,
        "int_save": 0,
        "max_hp": 40,
        "hp": 37,
        "con_save": 2,
        "wis_save": 0,
        "cha_save": 3,
        "spell_level": 0,
        "alignment": "N",
    }
    assert notes == ""


@pytest.mark.parametrize(
    ("parts", "con"),
    [
        ({"modifiers": {"race": [modifier("bonus", "constitution-score", 2, isGranted=False)]}}, 16),
        ({"modifiers": {"feat": [modifier("bonus", "constitution-score", 8)]}}, 20),
        (
            {
                "modifiers": {
                    "feat": [modifier("bonus", "constitution-score", 9, restriction="Maximum of 22")]
                }
            },
            22,
        ),
        ({"modifiers": {"feat": [modifier("set", "constitution-score", 19)]}}, 19),
        ({"modifiers": {"feat": [modifier("set", "constitution-score", 12)]}}, 14),
        ({"bonusStats": [{"id": 3, "value": 8}]}, 22),
        ({"overrideStats": [{"id": 3, "value": 7}], "bonusStats": [{"id": 3, "value": 8}]}, 7),
    ],
)
def test_a_score_takes_its_bonuses_caps_and_overrides(parts, con):
    assert read(beyond(**parts))[0]["con"] == con


def test_a_2024_background_replaces_the_races_increases():
    file = beyond(
        background={"definition": {"grantedFeats": [{"name": "Ability Scores"}]}},
        modifiers={
            "race": [modifier("bonus", "constitution-score", 2)],
            "feat": [modifier("bonus", "constitution-score", 1)],
        },
    )
    assert read(file)[0]["con"] == 15


@pytest.mark.parametrize(
    ("equipped", "attuned", "save"), [(True, True, 3), (True, False, 2), (False, True, 2)]
)
def test_an_item_counts_once_and_only_in_use(equipped, attuned, save):
    cloak = {"equipped": equipped, "isAttuned": attuned, "definition": {"id": 7, "canEquip": True}}
    bonus = modifier("bonus", "saving-throws", 1, by=7, requiresAttunement=True)
    assert read(beyond(inventory=[cloak, cloak], modifiers={"item": [bonus, bonus]}))[0]["con_save"] == save


def test_only_the_first_class_gives_saves_and_only_features_reached_count():
    classes = [
        beyond_class(features=[(1, "Proficiencies", 1), (3, "Later", 6)]),
        beyond_class("Monk", 4, first=False, features=[(2, "Proficiencies", 1)]),
    ]
    granted = [
        modifier("proficiency", "constitution-saving-throws", by=1, availableToMulticlass=False),
        modifier("proficiency", "wisdom-saving-throws", by=2, availableToMulticlass=False),
        modifier("proficiency", "charisma-saving-throws", by=3),
    ]
    fields, _ = read(beyond(classes=classes, modifiers={"class": granted}))
    assert (fields["level"], fields["con_save"], fields["wis_save"], fields["cha_save"]) == (9, 6, 0, 3)


def test_an_aura_adds_charisma_to_every_save():
    paladin = beyond_class("Paladin", 6, features=[(1, "Aura of Protection", 6)])
    aura = modifier("bonus", "saving-throws", by=1, statId=6)
    assert read(beyond(classes=[paladin], modifiers={"class": [aura]}))[0]["wis_save"] == 3


@pytest.mark.parametrize("more", [{"restriction": "against spells"}, {"dice": {"diceString": "1d4"}}])
def test_a_bonus_with_a_condition_or_dice_is_noted(more):
    fields, notes = read(beyond(modifiers={"feat": [modifier("bonus", "saving-throws", 2, **more)]}))
    assert fields["wis_save"] == 0
    assert "`wis_save` leaves out a feat" in notes


def test_what_a_player_typed_over_a_save_counts():
    typed = [
        {"typeId": kind, "valueId": stat, "value": value}
        for kind, stat, value in [(38, "3", 9), (39, "5", 1), (41, "6", 3)]
    ]
    fields, _ = read(beyond(characterValues=typed))
    assert (fields["con_save"], fields["wis_save"], fields["cha_save"]) == (9, 1, 6)


def test_hit_points_by_level_go_by_the_class_that_gives_them():
    classes = [beyond_class(), beyond_class("Sorcerer", 2, first=False, features=[(1, "Scales", 1)])]
    modifiers = {
        "class": [modifier("bonus", "hit-points-per-level", 1, by=1)],
        "feat": [modifier("bonus", "hit-points-per-level", 2)],
    }
    assert read(beyond(classes=classes, modifiers=modifiers))[0]["max_hp"] == 30 + 7 * 2 + 2 + 7 * 2


@pytest.mark.parametrize(
    ("parts", "maximum"),
    [
        ({"overrideHitPoints": 61}, 61),
        ({"bonusHitPoints": 5}, 45),
        ({"preferences": {"hitPointType": 1}}, 44),
    ],
)
def test_the_maximum_may_be_overridden_raised_or_fixed(parts, maximum):
    assert read(beyond(**parts))[0]["max_hp"] == maximum


@pytest.mark.parametrize(
    ("classes", "slot"),
    [
        ([("Paladin", 5, 2)], 2),
        ([("Paladin", 4, 2), ("Bard", 3, 1)], 3),
        ([("Warlock", 3, 1), ("Bard", 2, 1)], 2),
    ],
)
def test_classes_pool_their_slots_except_for_a_pact(classes, slot):
    taken = [beyond_class(name, level, divisor=divisor) for name, level, divisor in classes]
    assert read(beyond(classes=taken))[0]["spell_level"] == slot


def test_an_unfinished_character_gets_no_made_up_numbers():
    fields, notes = read(beyond(stats=[{"id": 3, "value": None}]))
    assert not fields.keys() & {"con", "con_save", "max_hp"}
    assert "no constitution score" in notes
