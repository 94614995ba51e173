"""Prices that a house formula cannot give. Each spoils only itself."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted
from warchest.packs import FormulaFailed, Pack, formulas_of

Asked = ParamSpec("Asked")
Answer = TypeVar("Answer")

_MOST_TOLD = 5


class Unpriced(Impossible):
    """A price or a rate whose formula fails for one unit, pilot or force."""


class pricing:  # noqa: N801
    """Names the `subject` and the key of any formula that fails within."""

    def __init__(self, subject: str, rules: Pack) -> None:
        self._subject, self._rules = subject, rules

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, failure: BaseException | None, _traceback: object) -> None:
        if isinstance(failure, FormulaFailed):
            key = next(key for key, formula in formulas_of(self._rules) if formula is failure.formula)
            cause = f'For {self._subject}, the rule {key} = "{failure.formula.text}" {failure.cause}.'
            raise Unpriced(cause, WayOut("The GM can correct it in the rules.")) from None


class Quotes:
    """Asks for prices that are only to be shown or weighed, and remembers why any could not be given."""

    def __init__(self) -> None:
        self._troubles: dict[str, None] = {}

    def of(self, price: Callable[Asked, Answer], *given: Asked.args, **named: Asked.kwargs) -> Answer | None:
        try:
            return price(*given, **named)
        except Unpriced as error:
            self._troubles[str(error)] = None
            return None

    @property
    def troubles(self) -> list[str]:
        told, more = list(self._troubles)[:_MOST_TOLD], len(self._troubles) - _MOST_TOLD
        return [*told, f"The rules fail for {counted(more, 'more price')} too."] if more > 0 else told
