"""Y1, Y2: the targets hold on first-tries.json, whose cases are model-written and model-labelled."""

from collections import Counter

from tests.support.first_tries import judge
from tests.support.first_try_lines import CASES


def test_most_are_understood_nearly_all_within_a_tap_and_none_misread(host):
    verdicts = [verdict for case in CASES for verdict in judge(host, case)]
    counts = Counter(verdict.word for verdict in verdicts)
    assert len(verdicts) == 235
    assert [verdict for verdict in verdicts if verdict.word == "misread"] == []
    assert counts["understood"] >= 0.6 * len(verdicts)
    assert counts["understood"] + counts["offered"] >= 0.9 * len(verdicts)


def test_the_judge_tells_the_four_verdicts_apart(host):
    case = {"system": "taint", "seat": "gm", "setup": ["add Osk max_hp=9"], "means": "damage Osk 3"}
    typed = ["Osk takes 3", "a wolf hits Osk for 3", "Osk takes 4", "hello"]
    verdicts = [verdict.word for verdict in judge(host, case | {"typed": typed})]
    assert verdicts == ["understood", "offered", "misread", "refused"]
