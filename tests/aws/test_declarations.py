"""Each function imports only part of the package, yet must understand all that another has logged."""

import subprocess
import sys

CODE = """
import importlib, pkgutil
import blightkeeper
from blightkeeper.service.rulebook import make_rulebook

def declared():
    rulebook = make_rulebook()
    return {*rulebook.actions, *rulebook.events, *rulebook.timers}

at_the_start = declared()
for module in pkgutil.walk_packages(blightkeeper.__path__, "blightkeeper."):
    if not module.name.startswith(("blightkeeper.lambdas", "blightkeeper.__main__")):
        importlib.import_module(module.name)
print(sorted(declared() - at_the_start))
"""


def test_no_action_event_or_timer_waits_for_a_late_import():
    assert subprocess.check_output([sys.executable, "-c", CODE], text=True).strip() == "[]"
