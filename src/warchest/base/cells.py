"""One cell of a sheet: what it holds, and where it is."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Protocol, TypeVar

from warchest.base.errors import Problem
from warchest.base.exact import Number, exact, round_half_up, written
from warchest.base.grids import Place, column_letters
from warchest.base.numerals import readings

Meaning = TypeVar("Meaning")

_FLAGS = dict.fromkeys(["yes", "y", "true", "1", "x"], True) | dict.fromkeys(["no", "n", "false", "0"], False)
_BLANKS = ("-", "--", "–", "—", "n/a", "N/A")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(\d{{4}}-\d\d-\d\d|\d\d?[/-]\d\d?[/-]\d{{2,4}}|\d\d?\.\d\d?\.\d{{4}})([ T]\d\d?:.*)?"
    rf"|\d\d?[-. ]+{_MONTH}([- ]\d{{2,4}})?|{_MONTH}[- ]\d\d?",
    re.IGNORECASE,
)
_FORMULA_GUARD = re.compile("^'(?='*[=+@-])")


@lru_cache(maxsize=1024)
def letters_of(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def text_of(value: object) -> str:
    if isinstance(value, float):  # a workbook has no integers, and keeps 15 digits
        return f"{Decimal(f'{value:.15g}'):f}"
    return "" if value is None else " ".join(str(value).split())


class _Sheet(Protocol):
    """What a cell needs of its sheet, to say where it is and to settle how its numbers are written."""

    columns: dict[str, int]
    delimiter: str
    worksheet: str
    merged: frozenset[Place]
    problems: list[Problem]

    @property
    def decimal_mark(self) -> str | None: ...
    def heading(self, index: int) -> str: ...
    def marks_thousands(self, key: str, mark: str) -> bool: ...


class _Row(Protocol):
    @property
    def sheet(self) -> _Sheet: ...
    @property
    def number(self) -> int: ...
    @property
    def place(self) -> str: ...
    @property
    def values(self) -> Sequence[object]: ...
    @property
    def typed(self) -> Mapping[str, str]: ...


class Cell:
    """`text` is empty for a dash or "n/a", which `written` keeps."""

    def __init__(self, row: _Row, key: str) -> None:
        self._row, self._key, self._sheet = row, key, row.sheet
        index = row.sheet.columns.get(key)
        self._value = row.values[index] if index is not None and index < len(row.values) else None
        self.written = text_of(self._value)
        if key in row.typed:
            self._value = self.written = text_of(row.typed[key])
        elif row.sheet.delimiter:
            self.written = _FORMULA_GUARD.sub("", self.written)
        self.text = "" if self.written in _BLANKS else self.written

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def paragraphs(self) -> str:
        """What is written, with its line breaks and spaces."""
        if not isinstance(self._value, str):
            return self.written
        return _FORMULA_GUARD.sub("", self._value) if self._sheet.delimiter else self._value

    @property
    def place(self) -> str:
        index = self._sheet.columns.get(self._key)
        if index is None:
            return f"{self._row.place}, {self._key.replace('_', ' ')}"
        if self._sheet.worksheet:
            return f"cell {column_letters(index)}{self._row.number} ({self._sheet.heading(index)})"
        return f"{self._row.place}, {self._sheet.heading(index)}"

    @property
    def is_merged(self) -> bool:
        """With the one above it, whose value it repeats."""
        place = self._row.number, self._sheet.columns.get(self._key)
        return place in self._sheet.merged and self._key not in self._row.typed

    @property
    def is_date(self) -> bool:
        """Whether it holds a date. Spreadsheets turn `4/5` into one, and lose which number came first."""
        return isinstance(self._value, date | time | timedelta) or bool(_DATE.fullmatch(self.text))

    def refuse(self, cause: str) -> None:
        self._sheet.problems.append(Problem(self.place, cause))

    def refuse_date(self) -> None:
        self.refuse(f"has turned into a date ({self.text}). Format the column as text and type it again.")

    def number(self) -> Number | None:
        return self._number(whole=False)

    def whole(self) -> int | None:
        number = self._number(whole=True)
        if number is not None and number.denominator != 1:
            self.refuse(f'should be a whole number, not "{self.text}"')
            return None
        return None if number is None else number.numerator

    def rounded(self) -> int | None:
        """The nearest whole number, for a figure that is nearly always whole, such as a price."""
        number = self._number(whole=True)
        return None if number is None else round_half_up(number)

    def choice(self, choices: Mapping[str, Meaning]) -> Meaning | None:
        """The choice that the cell names, whatever its case, spaces and punctuation."""
        if not self:
            return None
        numbers = readings(self.text).values() if self.text[-1].isdigit() else ()
        named = next(map(str, numbers), letters_of(self.text))  # 1.0 is 1, and not 10
        for name, choice in choices.items():
            if letters_of(name) == named:
                return choice
        first_names = {choice: name for name, choice in reversed(list(choices.items()))}
        usual = (name for name in choices if name in first_names.values())
        self.refuse(f'should be one of {", ".join(usual)}, not "{self.text[:40]}"')
        return None

    def listed(self) -> tuple[str, ...]:
        """The items between commas or semicolons, other than those within brackets."""
        items = map(str.strip, re.split(r"[;,](?![^(]*\))", self.text))
        return tuple(item for item in items if item.casefold() not in ("", "none"))

    def flag(self) -> bool | None:
        return self.choice(_FLAGS)

    def _number(self, *, whole: bool) -> Number | None:
        if not self:
            return None
        found = readings(self.text)
        if len(set(found.values())) == 1:
            return next(iter(found.values()))
        if found:
            return self._settled(found, whole)
        if self.is_date:
            self.refuse_date()
        elif re.fullmatch(r"[\d.,]+e\+\d+", self.text, re.IGNORECASE):
            self.refuse(f"has been rounded to {self.text}. Format the column as numbers and save it again.")
        else:
            self.refuse(f'should be a number of at most 15 digits, not "{self.text[:40]}"')
        return None

    def _settled(self, found: Mapping[str, Number], whole: bool) -> Number | None:
        """The meaning of `1,234` or `1.234`, which the rest of the sheet may explain."""
        small, large = sorted(found.values(), key=lambda number: number * number)
        if not isinstance(self._value, str):
            return exact(self.text)
        if self._sheet.decimal_mark:
            return found[self._sheet.decimal_mark]
        if whole and (small.denominator != 1 or self._sheet.marks_thousands(self._key, self.text[-4])):
            return large
        if self._sheet.delimiter == "," and (whole or "." in self.text):
            return found["."]
        self.refuse(f'"{self.text}" could be {written(small)} or {large}. Write it without a thousands mark.')
        return None
