"""Tables as CSV or xlsx, in which no user's text can become a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warchest.base.errors import BadInput

Value = str | int | float | None
SHEET_SUFFIXES = (".csv", ".xlsx")


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]

    def saved_as(self, name: str) -> bytes:
        """In the format that the file's name ends with."""
        if not name.lower().endswith(SHEET_SUFFIXES):
            raise BadInput(name, f"should end in {' or '.join(SHEET_SUFFIXES)}")
        return self._csv() if name.lower().endswith(".csv") else self._xlsx()

    def _csv(self) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerows([self.header, *(map(_guarded, row) for row in self.rows)])
        return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it in a Windows code page

    def _xlsx(self) -> bytes:
        import xlsxwriter

        saved = io.BytesIO()
        as_text = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
        with xlsxwriter.Workbook(saved, as_text) as book:
            sheet = book.add_worksheet(self.title)
            sheet.write_row(0, 0, self.header, book.add_format({"bold": True}))
            for number, row in enumerate(self.rows, 1):
                for column, value in enumerate(row):
                    # Left to choose, XlsxWriter takes {=...} for an array formula whatever it is told.
                    (sheet.write_string if value and isinstance(value, str) else sheet.write)(
                        number, column, value
                    )
            sheet.freeze_panes(1, 0)
            sheet.autofit()
        return saved.getvalue()


def _guarded(value: Value) -> Value:
    """`base.cells` takes the guard off again."""
    return (
        f"'{value}"
        if isinstance(value, str) and value.lstrip("'").startswith(("=", "+", "-", "@"))
        else value
    )
