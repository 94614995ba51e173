"""The import page's question about which design a name is."""

from dataclasses import dataclass
from hashlib import sha256

from warchest.base.errors import UnknownName
from warchest.base.exact import shown
from warchest.battletech.designs import Design
from warchest.battletech.games import Game
from warchest.battletech.rules import BattleTechRules
from warchest.catalog import load_catalog
from warchest.exchange.design_names import Question, what_it_lacks
from warchest.exchange.roster_columns import type_named
from warchest.web.pending_imports import LEAVE_OUT, OTHER, OWN, Reply

_CHOSEN = ("type", "tech_base")


@dataclass
class Asked:
    """A question about a design, as its fields show it."""

    question: Question
    reply: Reply
    rules: BattleTechRules

    @property
    def field(self) -> str:
        return f"design.{sha256(self.question.name.encode()).hexdigest()[:10]}"

    @property
    def choice(self) -> str:
        """With no reply, what the import does unasked."""
        question = self.question
        if self.reply.choice:
            return self.reply.choice
        if question.is_custom or not question.nearest:
            return OWN
        return question.taken_as.name if question.taken_as else ""

    @property
    def options(self) -> dict[str, str]:
        taken = [self.question.taken_as] if self.question.taken_as and self.choice not in (OWN, OTHER) else []
        designs = {
            design.name: _described(design, self.rules.game) for design in (*self.question.nearest, *taken)
        }
        return designs | {OTHER: "Another design", OWN: "Our own design", LEAVE_OUT: "Leave it out"}

    @property
    def figures(self) -> list[str]:
        """Those that a design of one's own needs, and the file does not give."""
        stated = self.question.stated
        type_ = type_named(self.reply.figures.get("type") or stated.get("type", ""))
        has_troopers = type_ in ("battle-armor", "infantry") or self.reply.figures.get("troopers")
        own = (*self.rules.needed_figures, *_CHOSEN, "troopers")
        return [key for key in own if key not in stated and (key != "troopers" or has_troopers)]

    def shown(self, key: str) -> str:
        return self.reply.figures.get(key) or (Design.model_fields[key].default if key in _CHOSEN else "")

    @property
    def lacking(self) -> list[str]:
        return [
            key
            for key in self.figures
            if key in self.rules.needed_figures and not self.reply.figures.get(key)
        ]

    @property
    def what_it_lacks(self) -> str:
        return what_it_lacks(self.lacking)

    @property
    def is_open(self) -> bool:
        if self.choice == OTHER:
            return not load_catalog().get(self.reply.other)
        return self.choice != LEAVE_OUT and not self.question.taken_as

    @property
    def problem_with_other(self) -> str:
        try:
            if self.choice == OTHER and self.reply.other:
                load_catalog().find(self.reply.other)
        except UnknownName as error:
            hint = f" Did you mean: {'; '.join(error.suggestions)}?" if error.suggestions else ""
            return f'"{self.reply.other}" is not one design in the catalogue.{hint}'
        return ""


def _described(design: Design, game: Game) -> str:
    return f"{design.name} · {shown(design.tons)} t · {game.value} {shown(game.value_of(design))}"
