"""CSV and its relatives, as a grid."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from blightkeeper.engine.refusals import Refusal
from blightkeeper.importers.headings import count_fields
from blightkeeper.importers.table import Grid, Line, filled_lines

DELIMITERS = ",;\t|"
SAMPLE_ROWS = 60
SAMPLE_LENGTH = 200_000


def read_grid(text: str) -> Grid:
    # Excel hides its `sep=;` line, so that line is not a row.
    if declared := re.match(r'"?sep=([^\r\n"])"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda delimiter: _fit(text, delimiter))
    # A file with no heading is no table, and a complaint about its quotes would mislead.
    if not _fit(text, delimiter)[0]:
        return Grid([])
    return Grid(list(filled_lines(_rows(text, delimiter, strict=True))))


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """The most fields that a row or column names when split this way, and that line's length."""
    sample: list[Line] = []
    with suppress(Refusal):  # Quotes often look broken when split at the wrong delimiter.
        sample.extend(islice(filled_lines(_rows(text[:SAMPLE_LENGTH], delimiter, strict=False)), SAMPLE_ROWS))
    lines = sample + Grid(sample).transpose().lines[:SAMPLE_ROWS]
    return max(((count_fields(line), line.width) for line in lines), default=(0, 0))


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    number = 1
    try:
        lines = io.StringIO(text, newline="")
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield row
            number += 1
    except (csv.Error, ValueError):
        raise Refusal(
            f"Row {number}: a quotation mark is unclosed or out of place, or a cell is far too long."
        ) from None
