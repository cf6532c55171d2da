"""Small .xlsx files."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def workbook(hidden=(), **sheets):
    """Each sheet is given as its rows. Digits become numbers, as they do when typed."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append([int(cell) if re.fullmatch(r"[-+]?\d+", str(cell)) else cell for cell in row])
            for column, cell in enumerate(row, start=1):
                if str(cell).startswith("+"):
                    sheet.cell(sheet.max_row, column).number_format = "+0;-0"
    book.save(file := BytesIO())
    return file.getvalue()


def edited(data, old, new):
    """The workbook with some of its XML replaced."""
    with ZipFile(BytesIO(data)) as source, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as target:
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new))
    return file.getvalue()
