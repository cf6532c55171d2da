"""Reading typed text, against its length. All five systems run."""

import time
from statistics import quantiles

from blightkeeper.commands.completion import complete
from blightkeeper.engine.events import GM
from blightkeeper.engine.limits import CHARACTERS, COMMAND_LENGTH
from tests.benchmarks.measure import Row, side_by_side
from tests.support.first_try_lines import TRIES, answer, game_of, jumbled

REPEATED = (
    "Mira takes 5 ",
    "zzqx ",
    "damage Mira,",
    "set Mira con=1 ",
    "add a b ",
    "roll 1d6+",
    "odds ask Mira ",
)


def _times(work, texts):
    """Each text's best of three, in milliseconds of this process."""

    def once(text):
        start = time.process_time()
        work(text)
        return (time.process_time() - start) * 1000

    return [min(once(text) for _ in range(3)) for text in texts]


def run():
    game, full = game_of(characters=5), game_of(characters=CHARACTERS)
    first = time.process_time()
    answer(game, GM, "Osk takes 3")
    yield Row(
        "the first line that is read, which gathers the words", (time.process_time() - first) * 1000, "ms"
    )
    for what, each, texts in (
        ("a documented command", game, ["damage Osk 12 type=necrotic"] * 2),
        ("first tries", game, TRIES),
        ("jumbled words", game, list(jumbled(game, seed=0, count=1000))),
        (f"first tries, {CHARACTERS} characters", full, TRIES),
    ):
        marks = quantiles(
            _times(lambda text, each=each: answer(each, GM, text), texts), n=100, method="inclusive"
        )
        yield Row(f"{what}: median", marks[49], "ms", at_most=5)
        yield Row(f"{what}: 99th percentile", marks[98], "ms", at_most=5)
    lengths = (COMMAND_LENGTH // 8, COMMAND_LENGTH // 4, COMMAND_LENGTH // 2, COMMAND_LENGTH)
    worst = [
        max(side_by_side(*(lambda u=unit, n=n: answer(game, GM, (u * n)[:n]) for unit in REPEATED), rounds=5))
        for n in lengths
    ]
    for length, taken in zip(lengths, worst, strict=True):
        yield Row(f"{length:,} letters, the slowest of {len(REPEATED)} kinds", taken, "ms")
    yield Row("twice the length at the limit: times as long", worst[-1] / worst[-2], "x", at_most=2.5)
    halves = [typed[: len(typed) // 2] for typed in TRIES] + ["damage ", "damage Gho", "set Ghoul 12 "]
    slowest = max(_times(lambda text: complete(full, GM, text), halves))
    yield Row(f"completion, {CHARACTERS} characters: the slowest", slowest, "ms", at_most=20)
