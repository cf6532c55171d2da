"""Y3: a name or a label typed without quotes never swallows words that look like something else."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from blightkeeper.commands.verbs import command_words
from blightkeeper.commands.words import Word
from blightkeeper.engine.actions import LOG_OPTIONS, Action
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import fold, matches, same, squash
from blightkeeper.engine.options import Choice, Flag, Integer, Many, Name, Option, Text
from blightkeeper.engine.refusals import Refusal
from blightkeeper.engine.who import ME, PARTY
from blightkeeper.rules.core.records import record_kinds_of

_DICE = re.compile(r"[-+−–]?(?:[0-9]*d[0-9%]|[0-9]+d\b)")
_NUMBER = re.compile(r"[-+−–]?[0-9]+")
_AMOUNT = re.compile(r"[-+−–x×][0-9]|[0-9]+(?!st|nd|rd|th)[a-z×/]|(?:l|lvl?|cr|ac)[0-9]")
_SWITCH = re.compile(r"(?:--?|—)([a-z][\w-]*)")
_RUN_ON = re.compile(r"([a-z_-]+?)([-+]?[0-9]\S*)")
_TO_BEAT = re.compile(r"-*(?:dc|ac|vs|versus|against):? ?[0-9]+(?: |$)")
_ENDINGS = ("", "s", "d", "ed", "y", "ly")
_SECRET = "the option `secret=yes`"
_EVERYONE = (PARTY, ME, "everyone", "everybody")
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OPENERS = ("a", "an", "to", "as", "is", "character", "char", "pc", "player", "location", "create", "remove")
_JOINERS = ("and", "&", "named", "called", "with", "as", "is", "my", "his", "her", "their", "our")
_LENGTH_OF_TIME = (
    r"(?:[0-9]+|an?|one) ?(?:min(?:ute)?|h(?:ou)?r|day|week|turn|round)s?$|until (?:dawn|morning)$"
)
_SECRECY = (
    r"(?:secretly|privately|in (?:secret|private)|(?:do ?n[o']?t|never) (?:tell|show)\b.*"
    r"|keep (?:it|this) secret|(?:gm|dm) only|only (?:i|me|the gm)\b.*"
    r"|(?:just )?(?:for me|to (?:the )?[gd]m)|behind the screen)$"
)
"""What a GM says at the end of a line, and expects the players not to see."""


class Swallowed(Refusal):
    """Free text holds what looks like something else. Quotes around `words` would say that it is text."""

    def __init__(self, cause: str, words: list[Word], *, is_name: bool, is_secret: bool) -> None:
        super().__init__(cause)
        self.words, self.is_secret = words, is_secret
        is_a_title = all(word.text[:1].isupper() or word.text in ("of", "the") for word in words)
        self.may_be_text = not is_secret and (is_a_title or not is_name)


class FreeText:
    """Checks the free text of one command."""

    def __init__(self, game: Game, viewer: Viewer, action: Action, options: Mapping[str, Option]) -> None:
        self.game, self.viewer, self.action, self.options = game, viewer, action, options

    def check(self, key: str, words: list[Word], given: Mapping[str, object]) -> None:
        """Refuse if these words, about to be the value of `key`, hold what was meant for something else."""
        option = self.options[key]
        item = option.item if isinstance(option, Many) else option
        if self.action.reads or option.kind not in ("text", "list") or not isinstance(item, Text):
            return
        texts = ["" if word.quoted else fold(word.text).strip(",.!()") for word in words]
        typed = " ".join(word.text for word in words)
        if not isinstance(item, Name):
            slips = self._in_prose(key, texts, given)
        elif len(words) == 1 or isinstance(option, Many) or self._is_known(item, typed):
            return
        else:
            slips = self._in_name(key, texts, given)
        if slip := next(slips, None):
            at, what = slip
            whole = f'"{typed[:80]}"' if option.positional else f'{key}="{typed[:80]}"'
            cause = (
                f"“{words[at].text[:40]}” looks like {what}. If it is part of the {key.replace('_', ' ')}, "
                f"use quotes: `{whole}`. Example: `{self.action.example}`"
            )
            raise Swallowed(cause, words, is_name=isinstance(item, Name), is_secret=what == _SECRET)

    def _is_known(self, option: Name, typed: str) -> bool:
        """Whether it names what exists already, and so makes nothing new."""
        if option.among == "character" or matches(typed, option.suggestions):
            return True
        record_kinds = (
            record_kind
            for record_kind in record_kinds_of(self.game).values()
            if record_kind.public or self.viewer.gm
        )
        defines = self.action.name != "forget" and "who" not in self.options
        return any(
            (same if defines else matches)(typed, self.game.records(record_kind))
            for record_kind in record_kinds
        )

    def _in_name(self, key: str, texts: list[str], given: Mapping[str, object]) -> Iterator[tuple[int, str]]:
        yield from self._numbered_options(texts)
        for at in range(len(texts)):
            if meant := self._worded_option(key, texts, at):
                yield at, f"the option `{meant}`"
        for at, text in enumerate(texts):
            if _DICE.match(text):
                yield at, "dice"
            # A number may end a name, as in Ghoul 2.
            elif _AMOUNT.match(text) or (at < len(texts) - 1 and _NUMBER.fullmatch(text)):
                yield at, "an amount"
        if texts[0] in _COUNTS:
            yield 0, "an amount"
        yield from ((at, "a character") for at in self._characters(texts, given))
        verbs = command_words(self.game)
        for at, text in enumerate(texts):
            if text in verbs:
                yield at, "a command"
            elif text in (_JOINERS if at else _OPENERS):
                yield at, "part of a sentence"

    def _in_prose(self, key: str, texts: list[str], given: Mapping[str, object]) -> Iterator[tuple[int, str]]:
        """A sentence may well mention a character, a verb or a secret door, so only their place tells."""
        if key not in LOG_OPTIONS:
            yield from self._rules_in_prose(key, texts, given)
        yield from self._numbered_options(texts)
        last = len(texts) - 1
        for at, text in enumerate(texts):
            if "who" not in self.options and _TO_BEAT.match(" ".join(texts[at : at + 2])):
                yield at, "a number to beat, which `check` takes"
            ends = at == last or texts[at + 1] in ("yes", "no")
            if ends and isinstance(self.options.get(text), Flag):
                yield at, f"the option `{text}=`"
        unfilled = (
            name
            for name, slot in self.action.options.items()
            if slot.positional and name not in (key, *given)
        )
        if (
            last
            and (_NUMBER.fullmatch(texts[last]) or _DICE.match(texts[last]))
            and (name := next(unfilled, None))
        ):
            yield last, f"the {name}"
        for at in self._characters(texts, given):
            if "who" in self.options and not given.get("who") and texts[at] != ME:
                yield at, "who it is for"
            elif "who" in self.options and at == 0 and self.options[key].positional:
                yield at, "another character"
            elif at and texts[0] in ("damage", "heal") and texts[1:at] in ([], ["to"], ["on"]):
                yield 0, "a command"

    def _rules_in_prose(
        self, key: str, texts: list[str], given: Mapping[str, object]
    ) -> Iterator[tuple[int, str]]:
        """Words that would seem to do something, and as text would do nothing."""
        unsaid = {name: option for name, option in self.options.items() if name not in given}
        lasts = next((name for name, option in unsaid.items() if option.kind == "duration"), None)
        for at, text in enumerate(texts):
            rest = " ".join(texts[at:])
            is_last_word = rest in ("hidden", "blind") and (at or not self.options[key].required)
            if "secret" in unsaid and (is_last_word or re.match(_SECRECY, rest)):
                yield at, _SECRET
            if lasts and at and re.match(_LENGTH_OF_TIME, rest):
                yield at, f"the option `{lasts}=`"
            if "edge" in unsaid and text in self.options["edge"].describe()["choices"]:
                yield at, f"the option `edge={text}`"
            if at == len(texts) - 2 and text in unsaid.keys() - LOG_OPTIONS and unsaid[text].kind == "text":
                yield at, f"the option `{text}=`"

    def _numbered_options(self, texts: list[str]) -> Iterator[tuple[int, str]]:
        """`--npc`, `con14`, `con 14` and `31 hp`."""
        keys = {squash(key): key for key in self.options}
        for at, (text, following) in enumerate(pairwise([*texts, ""])):
            if switch := _SWITCH.fullmatch(text):
                meant = matches(switch[1], self.options)
                yield at, f"the option `{meant[0]}=`" if meant else "an option"
            run_on = _RUN_ON.fullmatch(text) or _RUN_ON.fullmatch(text + following)
            if run_on and (key := keys.get(squash(run_on[1]))) and key not in ("name", "who"):
                yield at, f"the option `{key}={run_on[2]}`"
            if _NUMBER.fullmatch(text) and isinstance(self.options.get(following), Integer):
                yield at + 1, f"the option `{following}={text}`"

    def _worded_option(self, own: str, texts: list[str], at: int) -> str | None:
        """`tainted` for `taint=`, or `lawful good` for `alignment=`. Will Turner gives `will=` no number."""
        for key, option in self.options.items():
            if key == own or isinstance(option, Integer):
                continue
            stem = squash(key).removesuffix("ed")
            if any(squash(texts[at]) == stem + ending for ending in _ENDINGS):
                return f"{key}=yes" if isinstance(option, Flag) else f"{key}="
            if at and isinstance(option, Choice):
                for spelling, choice in option.spellings.items():
                    if squash(spelling) in (squash(texts[at]), squash("".join(texts[at : at + 2]))):
                        return f"{key}={choice}"
        return None

    def _characters(self, texts: list[str], given: Mapping[str, object]) -> Iterator[int]:
        """Where the words name someone other than those whom the command is for."""
        names = self.game.names(self.viewer)
        who = given.get("who")
        subjects = who if isinstance(who, list) else str(who or "").split(",")
        own = (
            {name for subject in subjects for name in matches(subject, names)}
            if len(subjects) == 1
            else set()
        )
        line = f" {' '.join(texts)} "
        for name in (*names, *_EVERYONE):
            if name not in own and (found := line.find(f" {fold(name)} ")) >= 0:
                yield line.count(" ", 0, found)
