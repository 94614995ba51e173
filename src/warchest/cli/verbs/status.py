"""Where a force stands."""

from collections.abc import Iterator

from rich.console import RenderableType

from warchest.base.dates import date_told
from warchest.base.exact import shown
from warchest.battletech.condition import condition_of, until, why_unfieldable
from warchest.battletech.games import Game
from warchest.battletech.profiles import RosterProfile
from warchest.battletech.units import Pilot, Unit
from warchest.campaign import Campaign
from warchest.cli import output
from warchest.cli.options import READING, ForceName, Reading
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force

_FIGURES = {"xp": "XP>", "kills": "Kills>", "wounds": "Wounds>", "edge": "Edge>", "command": "Cmd>"}


def status(*, force: ForceName = None, options: Reading = READING) -> None:
    """Show a force's balances, units and pilots, and what it should do next."""
    with options.open_game(SYSTEM) as campaign:
        if options.json:
            output.reply(True, campaign.status(force))
        else:
            output.reply(False, {}, *status_shown(campaign, force))


def status_shown(campaign: Campaign, name: str | None = None) -> Iterator[RenderableType]:
    """The force of this name, or every force."""
    state, rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
    game = rules.game
    for id_ in state.forces if state.forces and not name else [campaign.scope(SYSTEM, name)]:
        force = state.force(id_)
        yield output.text(f"{force.name}: {rules.purse.balances(force)}", "bold")
        yield output.text(f"{rules.name} rules. {rules.purse.standing(force, rules)}\n", "dim")
        if force.date and (today := campaign.date()):
            own = f", and {date_told(force.date)} for {force.name}" if force.date != today else ""
            yield f"The date is {date_told(today)}{own}.\n"
        if force.units:
            columns = ["Unit", "Tons>", f"{game.value}>", "Grade", "Pilot", "Notes"]
            yield output.table("", columns, (_unit(unit, force, rules) for unit in force.units.values()))
        if force.pilots:
            figures = [name for name in _FIGURES if name not in rules.lacks]
            columns = ["Pilot", game.skills_heading, *(_FIGURES[name] for name in figures), "Notes"]
            yield output.table(
                "",
                columns,
                (
                    _pilot(pilot, state.profile(pilot.id), force, game, figures)
                    for pilot in force.pilots.values()
                ),
            )
        if force.prisoners:
            yield "Prisoners: " + ", ".join(
                f"{p.name} ({game.skills_of(p)})" for p in force.prisoners.values()
            )
        if force.offer:
            yield f"On offer: {force.offer.name}"
        yield output.text(f"Next: {rules.schedule.next_step(state, force, rules).text}\n", "bold")


def _unit(unit: Unit, force: Force, rules: ChaosRules) -> list[object]:
    notes = [
        "" if unit.name.startswith(unit.design.name) else unit.design.name,
        "lent" if unit.supplemental else "",
        f"cannot fight: {why}" if (why := why_unfieldable(unit, force, rules)) else "",
        "needs rearming" if unit.ammo_spent else "",
        "marked to keep" if unit.keep else "",
    ]
    pilot = force.pilots[unit.pilot].name if unit.pilot else ""
    figures = shown(unit.design.tons), shown(rules.game.value_of(unit.design))
    return [unit.name, *figures, condition_of(unit), pilot, "; ".join(filter(None, notes))]


def _pilot(
    pilot: Pilot, profile: RosterProfile, force: Force, game: Game, figures: list[str]
) -> list[object]:
    notes = [
        profile.rank,
        profile.callsign and f"“{profile.callsign}”",
        "" if pilot.status == "active" else pilot.status,
        f"recovering {until(force, pilot.days_out)}" if pilot.days_out else "",
        "commander" if pilot.id == force.commander else "",
    ]
    levels = game.levels(pilot), *(getattr(pilot, name) for name in figures)
    return [pilot.name, *levels, "; ".join(filter(None, [*notes, *pilot.abilities]))]
