"""Formulas as packs write them: Python's syntax for arithmetic, with nothing else let through."""

import ast
import operator
from collections.abc import Callable, Collection
from functools import lru_cache, reduce
from typing import Any

from pydantic_core import CoreSchema, core_schema

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import Number, exact, round_half_up, shown
from warchest.base.limits import FORMULA_CHARACTERS
from warchest.base.names import nearest
from warchest.base.typed import MINUS_SIGNS, as_numeral
from warchest.packs.terms import (
    MANY_ARGUMENTS,
    ONE_ARGUMENT,
    OPERATORS,
    Call,
    Choice,
    Constant,
    Operation,
    Term,
    Values,
    Variable,
)

__all__ = ["Formula", "Over", "Values"]

_DEEPEST = 100
_SIGNS_AS_SHOWN = MINUS_SIGNS | str.maketrans("×÷", "*/")


class FormulaFailed(Impossible):
    """A formula that gives no usable result for these values."""

    def __init__(self, formula: "Formula", cause: str) -> None:
        super().__init__(f'The formula "{formula.text}" {cause} here.', WayOut("Correct it in the rules."))
        self.formula, self.cause = formula, cause


class Formula:
    def __init__(self, text: str, over: "Over") -> None:
        if len(text) > FORMULA_CHARACTERS:
            raise ValueError(f"is over the limit of {FORMULA_CHARACTERS:,} characters for a formula")
        self.text = " ".join(text.split())
        self.over, self.names = over, over.names
        try:
            tree = ast.parse(self.text, mode="eval")
        except (SyntaxError, RecursionError, MemoryError):
            raise ValueError(f'"{self.text}" is not a formula such as "2 * tons + 10"') from None
        self._term = self._read(tree.body, 0)
        self.used = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & {*self.names})
        # A campaign prices the same few machines again and again, and exact arithmetic is slow.
        self._worked = lru_cache(maxsize=2048)(self._work)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.text, self.over)

    def __call__(self, values: Values) -> Number:
        return self._worked(*map(values.get, self.used))[0]

    def whole(self, values: Values, rounded: Callable[[Number], int] = round_half_up) -> tuple[int, str]:
        """The result rounded once, and the working."""
        value, working = self._worked(*map(values.get, self.used))
        result = rounded(value)
        return result, working if value.denominator == 1 else f"{working}, rounded to {shown(result)}"

    def working(self, values: Values) -> str:
        return self._worked(*map(values.get, self.used))[1]

    def _work(self, *figures: Number | None) -> tuple[Number, str]:
        values = {name: figure for name, figure in zip(self.used, figures, strict=True) if figure is not None}
        value = self._value(values)
        sum_, result = self._term.show(values, 0), shown(value)
        working = result if sum_ == result else f"{sum_} = {result}"
        if cause := self.over.why_not(value):
            raise FormulaFailed(self, f"{cause} ({working})")
        return value, working

    def _value(self, values: Values) -> Number:
        try:
            return self._term.value(values)
        except ZeroDivisionError:
            cause = "divides by zero"
        except OverflowError:
            cause = "goes beyond the limit of 10^15"
        except ArithmeticError as error:
            cause = str(error)
        raise FormulaFailed(self, cause)

    def _read(self, node: ast.expr, depth: int) -> Term:
        if depth > _DEEPEST:
            raise ValueError(f"is nested more than {_DEEPEST} deep")

        def read(part: ast.expr) -> Term:
            return self._read(part, depth + 1)

        match node:
            case ast.Constant(value=int() | float() as number):
                return Constant(exact(number + 0))
            case ast.Name(id=name):
                return Variable(_known(name, self.names, "name"))
            case ast.BinOp(left, op, right) if type(op).__name__ in OPERATORS:
                return Operation(OPERATORS[type(op).__name__], read(left), read(right))
            case ast.Compare(left, ops, rest) if all(type(op).__name__ in OPERATORS for op in ops):
                terms = [read(left), *map(read, rest)]
                pairs = zip(ops, terms, terms[1:], strict=False)
                tests: list[Term] = [Operation(OPERATORS[type(op).__name__], a, b) for op, a, b in pairs]
                return reduce(_both, tests)
            case ast.BoolOp(op, parts):
                return reduce(_both if isinstance(op, ast.And) else _either, map(read, parts))
            case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Not() as op, part):
                return _unary(op, read(part))
            case ast.IfExp(test, then, otherwise):
                return Choice(read(test), read(then), read(otherwise))
            case ast.Call(ast.Name(id=name), arguments, []):
                return _call(name, tuple(map(read, arguments)))
        raise ValueError(f'"{ast.unparse(node)}" is not arithmetic, a comparison or a condition')


def _known(name: str, names: Collection[str], kind: str) -> str:
    if name in names:
        return name
    close = nearest(name, names, 1)
    hint = f'did you mean "{close[0]}"?' if close else f"the {kind}s here are {', '.join(names) or 'none'}"
    raise ValueError(f'unknown {kind} "{name}"; {hint}')


def _both(first: Term, second: Term) -> Term:
    return Choice(first, second, Constant(0))


def _either(first: Term, second: Term) -> Term:
    return Choice(first, Constant(1), second)


def _unary(op: ast.unaryop, term: Term) -> Term:
    if isinstance(op, ast.Not):
        return Choice(term, Constant(0), Constant(1))
    if isinstance(op, ast.UAdd):
        return term
    return Constant(-term.number) if isinstance(term, Constant) else Call("−", operator.neg, (term,))


def _call(name: str, arguments: tuple[Term, ...]) -> Term:
    functions = ONE_ARGUMENT | MANY_ARGUMENTS
    function = functions[_known(name, functions, "function")]
    if not arguments or (len(arguments) == 1) != (name in ONE_ARGUMENT):
        raise ValueError(f"{name}() takes {'one number' if name in ONE_ARGUMENT else 'two numbers or more'}")
    return Call(name, function, arguments)


class Over:
    """Marks a pack's field as a formula over these names: `Annotated[Formula, Over("tons", "cost")]`.

    Its result must be within the bounds. `may_be_zero` are the names that its trials may set to 0: all
    of them, if left out.
    """

    def __init__(
        self,
        *names: str,
        above: Number | None = None,
        least: Number | None = None,
        most: Number | None = None,
        may_be_zero: Collection[str] | None = None,
    ) -> None:
        self.names = names
        self.above, self.least, self.most = above, least, most
        self.may_be_zero = names if may_be_zero is None else may_be_zero

    def why_not(self, result: Number) -> str:
        if self.above is not None and result <= self.above:
            return f"comes to no more than {shown(self.above)}"
        if self.least is not None and result < self.least:
            return f"comes to less than {shown(self.least)}"
        if self.most is not None and result > self.most:
            return f"comes to more than the limit of {shown(self.most)}"
        return ""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(operator.attrgetter("text"))
        return core_schema.no_info_plain_validator_function(self._parse, serialization=as_text)

    def _parse(self, written: object) -> Formula:
        if isinstance(written, dict | list):
            raise ValueError("should be a number, or a formula in quotes")
        if isinstance(written, Formula):
            return written
        return _formula(str(written), self)


@lru_cache(maxsize=1024)  # campaigns have most of their formulas in common, and read them at each opening
def _formula(written: str, over: Over) -> Formula:
    return Formula(as_numeral(written).translate(_SIGNS_AS_SHOWN), over)
