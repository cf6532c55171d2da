"""`make bench` runs every benchmark; `make bench ARGS="dice clock"` runs those."""

import importlib
import sys
import time
from pathlib import Path

found = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*.py"))]
if unknown := set(sys.argv[1:]) - set(found):
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {' '.join(found)}")
for name in sys.argv[1:] or found:
    module = importlib.import_module(f"tests.benchmarks.bench_{name}")
    print(f"{name}: {module.__doc__.splitlines()[0]}")
    start = time.perf_counter()
    for row in module.run():
        print(row, flush=True)
    print(f"  ({name} took {time.perf_counter() - start:.0f} s)")
