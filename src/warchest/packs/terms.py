"""The parts of a formula. Each can work itself out exactly, and show itself with its figures filled in."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from warchest.base.exact import Number, round_half_up, shown
from warchest.base.limits import LARGEST_NUMBER

Values = Mapping[str, Number]

SUM, PRODUCT, POWER = 1, 2, 3  # how tightly a term binds


class Term(Protocol):
    def value(self, values: Values) -> Number: ...
    def show(self, values: Values, within: int) -> str: ...


class Constant(NamedTuple):
    number: Number

    def value(self, values: Values) -> Number:
        return self.number

    def show(self, values: Values, within: int) -> str:
        return shown(self.number)


class Variable(NamedTuple):
    name: str

    def value(self, values: Values) -> Number:
        return values[self.name]

    def show(self, values: Values, within: int) -> str:
        return f"{shown(values[self.name])} {self.name.replace('_', ' ')}"


class Operator(NamedTuple):
    symbol: str
    binding: int
    function: Callable[[Any, Any], Any]


class Operation(NamedTuple):
    operator: Operator
    left: Term
    right: Term

    def value(self, values: Values) -> Number:
        result: Number = self.operator.function(self.left.value(values), self.right.value(values))
        if abs(result.numerator) > LARGEST_NUMBER * result.denominator:
            raise OverflowError
        return result

    def show(self, values: Values, within: int) -> str:
        symbol, binding, _ = self.operator
        left = self.left.show(values, binding + (binding == POWER))
        text = f"{left} {symbol} {self.right.show(values, binding + 1)}"
        return f"({text})" if binding < within else text


class Call(NamedTuple):
    name: str
    function: Callable[..., Any]
    arguments: tuple[Term, ...]

    def value(self, values: Values) -> Number:
        result: Number = self.function(*(argument.value(values) for argument in self.arguments))
        return result

    def show(self, values: Values, within: int) -> str:
        return f"{self.name}({'; '.join(argument.show(values, 0) for argument in self.arguments)})"


class Choice(NamedTuple):
    """A condition, `a if test else b`. The working shows only the branch taken."""

    test: Term
    then: Term
    otherwise: Term

    def taken(self, values: Values) -> Term:
        return self.then if self.test.value(values) else self.otherwise

    def value(self, values: Values) -> Number:
        return self.taken(values).value(values)

    def show(self, values: Values, within: int) -> str:
        return self.taken(values).show(values, within)


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise ArithmeticError("raises to a power that is not a whole number")
    # Measured before it is worked out, since the digits alone could fill the memory.
    if abs(exponent.numerator) * math.log10(max(abs(base.numerator), base.denominator)) > 100:
        raise OverflowError
    return Fraction(base) ** exponent.numerator


# Keyed by the names of Python's own syntax nodes.
OPERATORS = {
    "Add": Operator("+", SUM, operator.add),
    "Sub": Operator("−", SUM, operator.sub),
    "Mult": Operator("×", PRODUCT, operator.mul),
    "Div": Operator("÷", PRODUCT, Fraction),
    "FloorDiv": Operator("//", PRODUCT, operator.floordiv),
    "Mod": Operator("mod", PRODUCT, operator.mod),
    "Pow": Operator("^", POWER, _power),
    "Eq": Operator("=", 0, operator.eq),
    "NotEq": Operator("≠", 0, operator.ne),
    "Lt": Operator("<", 0, operator.lt),
    "LtE": Operator("≤", 0, operator.le),
    "Gt": Operator(">", 0, operator.gt),
    "GtE": Operator("≥", 0, operator.ge),
}
ONE_ARGUMENT: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "round": round_half_up,
}
MANY_ARGUMENTS: dict[str, Callable[..., Any]] = {"max": max, "min": min}
