"""Exact numbers: no binary float ever touches a price."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from warchest.base.limits import LARGEST_NUMBER
from warchest.base.problems import should_be

Number = int | Fraction


def exact(value: object) -> Number:
    """The number that someone wrote as 2, 0.95 or "1/3"."""
    if type(value) is int and abs(value) <= LARGEST_NUMBER:
        return value
    try:
        top, slash, bottom = str(value).partition("/")
        number = _decimal(top) / _decimal(bottom) if slash else _decimal(top)
    except (InvalidOperation, ValueError, ZeroDivisionError):
        raise ValueError(should_be("a number of at most 15 digits", value)) from None
    return number.numerator if number.denominator == 1 else number


def _decimal(text: str) -> Fraction:
    number = Decimal(text)
    if not number.is_finite() or abs(number.adjusted()) > 20 or abs(number) > LARGEST_NUMBER:
        raise ValueError(text)
    return Fraction(number)


def written(number: Number) -> int | str:
    """The JSON form, which `exact` reads back without loss."""
    if number.denominator == 1:
        return number.numerator
    decimal = f"{Decimal(number.numerator) / number.denominator:f}"
    return decimal if Fraction(decimal) == number else str(number)


Exact = Annotated[
    Number,
    PlainValidator(exact),
    PlainSerializer(written, when_used="json"),
    WithJsonSchema({"type": ["number", "string"]}),
]


def round_half_up(number: Number) -> int:
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def shown(number: Number) -> str:
    """A number for people to read: thousands marked, a real minus sign, and at most four decimals."""
    if type(number) is int and 0 <= number < 1000:
        return str(number)
    if number.denominator == 1:
        return f"{number.numerator:,}".replace("-", "−")
    return f"{number.numerator / number.denominator:,.4f}".rstrip("0").rstrip(".").replace("-", "−")


def signed(number: Number) -> str:
    return f"+{shown(number)}" if number > 0 else shown(number)


def plain(number: Number) -> int | float:
    """An ordinary int or float, which is what the readers of a JSON report expect."""
    return number.numerator if number.denominator == 1 else float(number)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{shown(number)} {noun if number == 1 else plural or noun + 's'}"
