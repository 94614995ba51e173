"""From a sent form to an entry: the preview, real dice, the GM's overrule, and one confirmation.

Every step posts the whole form to the same handler again, so the server keeps nothing between them.
"""

import secrets
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import Response

from warchest.base.errors import BadDice, Forbidden, Refused, Stale, WarchestError
from warchest.campaign import SYSTEMS, Order, Outcome
from warchest.dice import Typed, parse_typed
from warchest.gate import approvals
from warchest.gate.drafts import DraftVersion
from warchest.journal import Command
from warchest.web import versions
from warchest.web.errors import by_field, status_of
from warchest.web.forms.order_forms import OrderForm
from warchest.web.visit import Visit

# The sheet writes these itself; it hands every other field on as it came.
_OWN = ("_once", "_back", "_step", "_shown", "_version", "_dice", "_die", "_overrule", "_private", "_price")


def carry_out(
    visit: Visit,
    commands: Sequence[Command],
    title: str,
    *,
    drafts: Sequence[DraftVersion] = (),
    to: str | Callable[[Outcome], str] = "",
    confirm: str = "Confirm",
    warnings: Sequence[str] = (),
) -> Response:
    """Preview the commands, or do them as one entry once confirmed, which uses up the `drafts`."""
    return Confirmation(
        visit, title, lambda: commands, drafts=drafts, to=to, confirm=confirm, warnings=warnings
    ).answer()


def _scopes_named(visit: Visit, orders: Iterable[tuple[str, Mapping[str, Any]]]) -> list[str]:
    """From each order's game and fields."""
    named = (
        (visit.scopes(game), fields.get(SYSTEMS[game].scope))
        for game, fields in orders
        if game in visit.begun
    )
    return list(dict.fromkeys(known.get(scope, scope) for known, scope in named if scope))


@dataclass
class Confirmation:
    visit: Visit
    title: str
    commands: Callable[[], Sequence[Command]]
    form: OrderForm | None = None
    drafts: Sequence[DraftVersion] = ()
    to: str | Callable[[Outcome], str] = ""
    confirm: str = "Confirm"
    warnings: Sequence[str] = ()  # about the file or the request that the commands came from

    outcome: Outcome | None = None
    error: WarchestError | None = None
    moved: str = ""  # what has happened to it since it was shown
    asking: str = ""  # who is to be asked, if anyone is
    dice: list[str] = field(default_factory=list)  # those accepted so far, as "order's index:result"
    rolling_for: int = 0
    is_single: bool = True
    about: Sequence[str] = ()  # the names of the forces, wars, fleets or skirmishes that it acts on

    @property
    def typed_so_far(self) -> list[str]:
        return [die.partition(":")[2] for die in self.dice]

    @property
    def version(self) -> str:
        """Of what the order acts on, as it was shown."""
        return self.form.spec.version if self.form else self.visit.text("_version")

    def answer(self) -> Response:
        step = self.visit.text("_step")
        try:
            versions.check(self.visit.campaign, self.version)
        except Stale as moved:  # dice that were rolled for one moment do not serve for another
            has_dice = self.visit.text("_dice") or self.visit.text("_die")
            self.moved, step = f"{moved}{' Your dice were not used.' if has_dice else ''}", "again"
        self.dice = [] if step == "again" else self.visit.texts("_dice")
        try:
            commands = self.commands()
            self.is_single = len(commands) == 1
            self.about = _scopes_named(self.visit, ((it.system, vars(it)) for it in commands))
            if done := self._take(step, commands):
                return done
        except WarchestError as error:
            if isinstance(error, Forbidden) and self.form is None:
                raise
            self.error = error
        return self.show()

    def _take(self, step: str, commands: Sequence[Command]) -> Response | None:
        visit, campaign = self.visit, self.visit.campaign
        self._preview(commands)
        if approvals.needs_approval(campaign, commands):
            self.asking = " or ".join(approvals.answerers(campaign, commands)) or "the GM"
        assert self.outcome
        if (die := visit.text("_die").strip()) and self.outcome.needs and step != "again":
            self._preview(commands, die)
            if step != "now":
                return None
        elif step == "die":
            raise BadDice("Type what the dice show.")
        if step == "confirm" and self.asking:
            approvals.ask(campaign, commands, visit.once or secrets.token_hex(16))
            return visit.back(f"Your request is with {self.asking}.")
        is_warned = self.warnings or any(line.warning for line in self.outcome.lines)
        needs_reading = self.asking or self.outcome.needs or is_warned
        if step == "confirm" or (step == "now" and not needs_reading):
            with versions.unmoved(campaign, self.version):
                return self.confirmed(self._orders(commands, self.dice, roll_rest=True))
        return None

    def previewed(self, *orders: Order) -> Outcome:
        return self.visit.campaign.preview(*orders)

    def confirmed(self, orders: Sequence[Order]) -> Response:
        visit = self.visit
        done = visit.campaign.do(*orders, once=visit.once, shown=visit.text("_shown"), drafts=self.drafts)
        for founded in (order.command.system for order in orders if order.command.founds):
            visit.choose_newest(founded)
        return visit.back(done, self.to(done) if callable(self.to) else self.to)

    def _preview(self, commands: Sequence[Command], die: str = "") -> None:
        dice = [*self.dice, f"{self.rolling_for}:{die}"] if die else self.dice
        orders, preview = self._orders(commands, dice), self.previewed
        try:
            self.outcome = preview(*orders)
        except BadDice:
            self.dice = self.dice if die else []
            raise
        except WarchestError:
            self.outcome, self.dice = None, dice
            raise
        self.dice = dice
        if self.outcome.needs:
            last = len(orders) - 1
            self.rolling_for = bisect_left(
                range(last), True, key=lambda at: bool(preview(*orders[: at + 1]).needs)
            )

    def _orders(
        self, commands: Sequence[Command], dice: Sequence[str], *, roll_rest: bool = False
    ) -> list[Order]:
        typed: dict[str, list[Typed]] = {}
        for index, _, result in (die.partition(":") for die in dice):
            typed.setdefault(index, []).extend(parse_typed(result))
        why, price = self.visit.text("_overrule").strip(), self.visit.number("_price")
        private = bool(self.visit.text("_private"))
        return [
            Order(command, typed.get(str(at), ()), why, price if self.is_single else None, roll_rest, private)
            for at, command in enumerate(commands)
        ]

    def show(self, *, blank: bool = False) -> Response:
        if self.visit.request.method == "GET" and not self.visit.text("_back"):
            self.visit.here = "/"  # a form opened by its address has no page behind it
        if self.form and not self.about:
            self.about = _scopes_named(self.visit, [(self.form.system.name, self.form.given)])
        problems = by_field(self.error) if self.error else {}
        found = len(problems)
        own = {
            name: problems.pop(name, problems.pop(f"_{name}", "")) for name in ("dice", "overrule", "price")
        }
        controls = (
            self.form.controls(self.form.spec.was if blank else self.form.typed, problems)
            if self.form
            else []
        )
        return self.visit.render(
            "sheet.html",
            status_of(self.error) if self.error else 409 if self.moved else 200,
            sheet=self,
            controls=controls,
            problems=own,
            is_explained=found > 0 and not problems,
            is_refused=isinstance(self.error, Refused),
            is_stale=isinstance(self.error, Stale),
            passed_on=self._passed_on(),
        )

    def _passed_on(self) -> list[tuple[str, str]]:
        visit = self.visit
        if self.form:
            return [("_spec", self.form.travelling)]
        fields = [
            (name, it) for name, it in visit.form.multi_items() if isinstance(it, str) and name not in _OWN
        ]
        if self.version:
            fields.append(("_version", versions.current(visit.campaign, self.version)))
        files = visit.uploads.items()
        return fields + [
            (f"_upload.{name}", visit.interim.uploads.put(visit.viewer, it)) for name, it in files
        ]
