"""The commands of each release, oldest first.

A short form keeps the meaning that it had in the oldest release where it had one, so `und` stays `undo`
though `under` came later. A command that is not listed is newer than all of these. At a release, add a
set with the new ones.
"""

_FIRST = {
    "table": (
        "add answer archive ask assign board cast check damage day delete detach die dismiss "
        "fix forget gm heal help link log move odds party place raise redo rename rest-long "
        "rest-short roll schedule set settings show table travel unarchive undo upcoming wait"
    ),
    "contamination": "form gain mutate regenerate remove restore soothe step unmutate",
    "filth": "bathe equip expose hazard purify resolve shop treat unequip wash",
    "taint": "buy discard jade lose recover stabilize track",
    "darkone": "abandon complete counsel give invoke note take vigil",
    "corruption": "burst cleanse convert deed deeds define gain mark spend trait transfer unmark",
}

RELEASES = (frozenset(f"{system}/{name}" for system, names in _FIRST.items() for name in names.split()),)
