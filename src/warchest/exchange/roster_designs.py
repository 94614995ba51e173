"""Which design a row of a roster means: the catalogue's, one that it loosely names, or the group's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from warchest.base.errors import Problem
from warchest.base.exact import shown
from warchest.base.names import folded
from warchest.base.sheets import Row
from warchest.battletech.designs import TYPE_NAMES, AlphaStrikeCard, Design
from warchest.battletech.games import card_skill, pv_of
from warchest.battletech.measures import skilled_bv, skilled_pv
from warchest.battletech.rules import BattleTechRules
from warchest.exchange.design_names import DesignNames, Question, in_sentences, what_it_lacks
from warchest.exchange.roster_cells import (
    card_with_pv,
    could_be,
    listed,
    made,
    own_design,
    stated_figures,
    warn,
    with_typed,
)
from warchest.exchange.roster_columns import DESIGN_FIELDS, type_named
from warchest.exchange.roster_extras import Extras

Skills = tuple[int, int] | None
_PRICED_BY = {
    "type": "type",
    "tons": "tonnage",
    "cost": "cost",
    "bv": "BV",
    "troopers": "number of troopers",
    "tech_base": "tech base",
}


class RowDesign(NamedTuple):
    design: Design | None = None
    figures: Mapping[str, Any] = {}  # those that the row states
    unanswered: Problem | None = None


def design_name(row: Row) -> str:
    design = row["design"].written if row["extras"] else row["design"].text
    is_retyped = "design" in row.typed and "chassis" not in row.typed
    chassis = design if is_retyped else row["chassis"].text or design
    model = row["model"].text
    has_model = folded(chassis).endswith(f" {folded(model)}")
    return f"{chassis} {model}" if chassis and model and not has_model else chassis


class DesignReader:
    def __init__(self, names: DesignNames, rules: BattleTechRules, rows: Iterable[Row]) -> None:
        self.names, self.rules, self._needed = names, rules, rules.needed_figures
        self._bvs: dict[str, set[str]] = defaultdict(set)
        for row in rows:
            self._bvs[folded(design_name(row))].add(row["bv"].text)

    def read(self, row: Row, skills: Skills, extras: Extras | None) -> RowDesign:
        """The sheet's figures stand over the catalogue's, and make a design where it has none."""
        names, name = self.names, design_name(row)
        # Two Marauders of different BV are two questions.
        asked = f"{name} (BV {row['bv'].text})" if row["bv"] and len(self._bvs[folded(name)]) > 1 else name
        asked = name if names.is_answered(name) and not names.is_answered(asked) else asked
        is_whole = all(row[key] for key in self._needed)
        if not names.is_answered(asked):
            if extras and extras.design_name == row["design"].written and is_whole:
                return _as_exported(row, extras)
            if known := names.get(name):
                return self._amended(row, known, skills)
        question = self._ask(row, asked, name, skills)
        found = self._answer(row, question, name, skills)
        question.taken_as = found.design
        return found

    def _ask(self, row: Row, asked: str, name: str, skills: Skills) -> Question:
        figures = _quietly_stated(row)
        keys = earlier.stated if (earlier := self.names.questions.get(folded(asked))) else DESIGN_FIELDS
        question = self.names.ask(asked, name, lambda design: self._misfit(design, figures, skills))
        question.stated = {key: row[key].text for key in keys if row[key]}
        return question

    def _answer(self, row: Row, question: Question, name: str, skills: Skills) -> RowDesign:
        names, asked = self.names, question.name
        if known := names.get(asked):
            return self._amended(row, known, skills)
        if names.declines(asked):
            return RowDesign()
        typed = names.figures_for(asked)
        if typed is None and (fit := self._plain_fit(row, question, skills)):
            why = "the force has" if names.holds(fit) else f"its tons and {self.rules.game.value} fit"
            warn(row, f'"{name}" is taken to be the {fit.name}, which {why}')
            return self._amended(row, fit, skills)
        row = with_typed(row, typed or {})
        lacking = [key for key in self._needed if not row[key]]
        question.is_custom = typed is not None or not lacking
        if not lacking:
            return _custom(row, name, question, is_meant=typed is not None)
        design = names.find(asked) if typed is None else None
        if design or (names.skip_unknown and typed is None):
            return RowDesign(design)
        question.problem = what_it_lacks(lacking) if typed is not None else ""
        cause = f"{names.cause(asked)} {what_it_lacks(lacking)}" if typed is None else names.cause(asked)
        return RowDesign(unanswered=Problem(row["chassis" if row["chassis"] else "design"].place, cause))

    def _plain_fit(self, row: Row, question: Question, skills: Skills) -> Design | None:
        """Where the row could stand as a design of its own, or repeats one that was asked about before."""
        best = next(iter(question.nearest), None)
        if best is None or self._misfit(best, _quietly_stated(row), skills):
            return None
        is_only_one_held = [it for it in question.nearest if self.names.holds(it)] == [best]
        is_described = row["type"] and row["tech_base"]
        is_whole = all(row[key] for key in self._needed)
        return best if is_only_one_held or (is_whole and not is_described) else None

    def _misfit(self, design: Design, figures: dict[str, Any], skills: Skills) -> int:
        """Nothing for a design that every figure given fits."""
        bv = figures.get("bv", design.bv)
        misfits = (
            not could_be(design, figures.get("type")),
            figures.get("tons", design.tons) != design.tons,
            "card" in figures and figures["card"].pv != pv_of(design),
            bv != design.bv and not self._is_with_skills(bv, design, skills),
        )
        return misfits.count(True)

    def _is_with_skills(self, bv: object, design: Design, skills: Skills) -> bool:
        table = self.rules.skill_multiplier
        if not skills or skills[0] not in table or not 0 <= skills[1] < len(table[0]):
            return False
        return design.bv != bv == skilled_bv(design.bv, *skills, self.rules)

    def _amended(self, row: Row, known: Design, skills: Skills) -> RowDesign:
        name, problems_before = known.name, len(row.sheet.problems)
        stated = stated_figures(row, known)
        if len(row.sheet.problems) > problems_before:
            return RowDesign()
        if self._is_with_skills(stated.get("bv"), known, skills):
            bv = shown(stated.pop("bv"))
            warn(row, f"{bv} is the BV with skills, so the {name} keeps {shown(known.bv)}")
        if (card := stated.get("card")) and known.card and card != known.card:
            if skills and card.pv == skilled_pv(known.card.pv, card_skill(*skills), self.rules):
                warn(
                    row, f"{stated.pop('card').pv} is the PV with Skill, so the {name} keeps {known.card.pv}"
                )
            else:
                warn(row, f"the {name}'s PV is taken as {card.pv}, and not {known.card.pv}")
        if not known.has_troopers and "type" not in stated and stated.pop("troopers", 0) > 1:
            warn(row, f"the {name} has no troopers, so their number is passed over")
        if known.tech_base == "mixed" and "subtype" in row.sheet:
            stated.pop("tech_base", None)  # MekBay's sheets give only the chassis's
        whose = "the force's has" if self.names.holds(known) else "the catalogue has"
        for key, label in _PRICED_BY.items():
            if stated.get(key, usual := getattr(known, key)) != usual:
                ours, theirs = (it if isinstance(it, str) else shown(it) for it in (stated[key], usual))
                warn(row, f"the {name}'s {label} is taken as {ours}; {whose} {theirs}")
        return RowDesign(made(Design, row, dict(known) | stated), stated)


def _quietly_stated(row: Row) -> dict[str, Any]:
    """To rank designs by. Whatever is wrong with a figure is told when it is used."""
    problems_before = len(row.sheet.problems)
    figures = stated_figures(row, None)
    del row.sheet.problems[problems_before:]
    return figures | {"type": type_named(row["type"].text, row["subtype"].text)}


def _as_exported(row: Row, extras: Extras) -> RowDesign:
    problems_before, stated = len(row.sheet.problems), stated_figures(row, None)
    stated |= {
        "quirks": listed(row["quirks"], extras.design.get("quirks", ())),
        "motion": row["motion"].written,
    }
    if "card" in stated and "card" in extras.design:
        stated["card"] = card_with_pv(row, made(AlphaStrikeCard, row, extras.design["card"]))
    design = None if len(row.sheet.problems) > problems_before else made(Design, row, extras.design | stated)
    return RowDesign(design, dict(design) if design else {})


def _custom(row: Row, name: str, question: Question, *, is_meant: bool) -> RowDesign:
    problems_before, stated = len(row.sheet.problems), stated_figures(row, None)
    design = None if row.sheet.problems[problems_before:] else own_design(row, name, stated)
    question.problem = in_sentences(row.sheet.problems[problems_before:])
    if design and not ("tech_base" in stated and "type" in stated):
        base = "an Inner Sphere" if design.tech_base == "inner-sphere" else f"a {design.tech_base.title()}"
        hint = f"; did you mean the {question.nearest[0].name}?" if question.nearest and not is_meant else "."
        row.sheet.warnings.append(
            f"{row.place.capitalize()}: {name} is not in the catalogue, so it is taken to be "
            f"{base} {TYPE_NAMES[design.type]} of your own design{hint}"
        )
    return RowDesign(design, stated)
