"""Every verb of the command line, by name, so that only the one that is typed need be imported.

A game's command needs no row here: its `words` make it a verb.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, ClassVar, Protocol

from warchest.campaign import SYSTEMS, Campaign
from warchest.gate import CALENDAR
from warchest.journal import Command

Verb = Callable[..., int | None]

MAIN_GAME = "chaos"  # its commands have no first word of their own

# The words typed, and the function in `verbs/` that they run.
VERBS = {
    "backups": "safekeeping:backups",
    "catalog download": "catalog:download",
    "catalog import": "catalog:import_files",
    "catalog search": "catalog:search",
    "catalog show": "catalog:show",
    "check": "safekeeping:check",
    "chronicle": "chronicle:chronicle",
    "conflict odds": "conflict:odds",
    "conflict records": "records:of_commanders",
    "conflict report": "conflict:report",
    "conflict reveal": "conflict:reveal",
    "conflict seal": "conflict:seal",
    "conflict status": "conflict:status",
    "conflict vote": "conflict:vote",
    "contract advise": "advise:advise",
    "crippled": "crippled:crippled",
    "demo": "demo:demo",
    "enemies": "records:enemies",
    "export": "safekeeping:export",
    "fleet records": "records:of_ships",
    "fleet status": "fleet:status",
    "forecast": "forecast:forecast",
    "inspect": "inspect:inspect",
    "league pair": "league:pair",
    "league standings": "league:standings",
    "league status": "league:status",
    "ledger export": "spreadsheets:export_ledger",
    "ledger show": "spreadsheets:show_ledger",
    "log": "journal:log",
    "megamek export": "megamek:export",
    "megamek units": "megamek:units",
    "mekbay link": "megamek:link",
    "memorial": "records:memorial",
    "miniatures add": "miniatures:add",
    "miniatures import": "miniatures:import_file",
    "miniatures list": "miniatures:list_miniatures",
    "miniatures set": "miniatures:set_miniatures",
    "new": "new:new",
    "odds armour": "shot_odds:odds_armour",
    "odds conflict": "conflict_odds:odds",
    "odds crew": "crew_odds:odds_crew",
    "odds shot": "shot_odds:odds_shot",
    "opfor accept": "opfor:accept",
    "opfor add": "opfor_changes:add",
    "opfor design": "opfor_changes:design",
    "opfor escaped": "opfor:escaped",
    "opfor keep": "opfor_changes:keep",
    "opfor leader": "opfor_changes:leader",
    "opfor pilot": "opfor_changes:pilot",
    "opfor remove": "opfor_changes:remove",
    "opfor reroll": "opfor_changes:reroll",
    "opfor resize": "opfor_changes:resize",
    "opfor return": "opfor_changes:bring_back",
    "opfor roll": "opfor:roll",
    "opfor row": "opfor_changes:row",
    "opfor show": "opfor:show",
    "opfor swap": "opfor_changes:swap",
    "opfor variant": "opfor_changes:variant",
    "pilot history": "histories:of_pilot",
    "pilot record": "records:of_pilot",
    "plan": "plan:plan",
    "price": "price:price",
    "recap": "recap:recap",
    "redo": "journal:redo",
    "report list": "chronicle:list_reports",
    "report remove": "chronicle:remove_report",
    "report write": "chronicle:write_report",
    "restore": "safekeeping:restore",
    "retcon": "retcon:retcon",
    "roster export": "spreadsheets:export_roster",
    "roster import": "roster_import:import_roster",
    "rules check": "rules:check",
    "rules list": "rules:list_packs",
    "rules set": "rules:set_figures",
    "rules show": "rules:show",
    "rules use": "rules:use",
    "rules play": "rules:play",
    "seat add": "seats:add",
    "seat applicants": "applicants:list_applicants",
    "seat apply": "applicants:apply",
    "seat approve": "applicants:approve",
    "seat decline": "applicants:decline",
    "seat invite": "seats:invite",
    "seat list": "seats:list_seats",
    "seat publish": "seats:publish",
    "seat renew": "seats:renew",
    "seat revoke": "seats:revoke",
    "seat send-back": "applicants:send_back",
    "seat terms": "applicants:terms",
    "serve": "serve:serve",
    "skirmish cards": "skirmish:cards",
    "skirmish figure import": "skirmish:import_figures",
    "skirmish odds": "skirmish:odds",
    "skirmish records": "records:of_troopers",
    "skirmish status": "skirmish:status",
    "statement export": "statements:export",
    "statement show": "statements:show",
    "status": "status:status",
    "tables import": "tables:import_files",
    "tables list": "tables:list_tables",
    "track add": "tracks:add",
    "track list": "tracks:list_tracks",
    "track show": "tracks:show",
    "track ties": "ties:list_ties",
    "undo": "journal:undo",
    "unit history": "histories:of_unit",
    "unit record": "records:of_unit",
    "waiting": "waiting:waiting",
}
# The games' commands that take more flags than they have fields, and the `ExtraFlags` classes in `verbs/`.
EXTRA_FLAGS = {
    "buy": ["design_flags:DesignFlags"],
    "conflict fight": ["conflict:ByVote"],
    "force edit": ["pictures:PictureFlags"],
    "market search": ["design_flags:DesignFlags"],
    "pilot edit": ["pictures:PictureFlags"],
    "track battle": ["design_flags:WreckFlags", "battle_files:BattleFiles"],
    "track finish": ["design_flags:WreckFlags", "battle_files:BattleFiles", "ties:ProposeTiedObjectives"],
    "unit add": ["design_flags:DesignFlags"],
    "unit edit": ["design_flags:DesignFlags", "pictures:PictureFlags"],
}
# The help for words that only lead to other verbs.
GROUPS = {
    "catalog": "Import and search unit designs.",
    "cbills": "C-bills, for groups that price repairs from another book.",
    "commander": "Add and change a war's commanders.",
    "contract": "Offer, roll, sign and end contracts.",
    "date": "The date in the campaign's own world.",
    "debt": "Repay a force's debt.",
    "salvage": "Buy a wreck from the last track.",
    "conflict": "Tactical Conflict: mass battles by secret bid.",
    "edge": "Spend, decline or pledge a trooper's Edge.",
    "figure": "Add, import and change a skirmish's troopers.",
    "fleet": "Ships and their crews' advancement.",
    "force": "Found, change, retire and refit forces.",
    "formation": "Train units to fight together, under a contract.",
    "hire": "Take on temporary hires, and keep them.",
    "honour": "Give a pilot an honour, or take one back.",
    "league": "Rank and pair many forces, and begin their months together.",
    "ledger": "Every sum that came in or went out.",
    "statement": "A contract force's books by month and category.",
    "market": "Buying, where it takes a roll.",
    "miniatures": "The miniatures that the GM owns.",
    "megamek": "Send a side to MegaMek, and name its unit files.",
    "mekbay": "Open a side's record sheets in MekBay.",
    "odds": "Exact chances.",
    "opfor": "Build the opposing force.",
    "pilot": "Add, assign and change pilots, and read their histories.",
    "prisoner": "Release, ransom or recruit prisoners.",
    "report": "Write up a track, with photographs, for the chronicle.",
    "roster": "Rosters to and from files.",
    "rules": "The rule packs, and the rules in force.",
    "seat": "Who may join the pages, and their links.",
    "ship": "Add, change and strike off a fleet's ships.",
    "skirmish": "Infantry skirmishes.",
    "tables": "Random assignment tables, for building the OpFor.",
    "take-over": "State where things stand in a contract campaign that began on paper.",
    "track": "Add, start and finish tracks.",
    "trade": "Offer units and pilots to another force, and answer its offers.",
    "unit": "Add and change units, and read their histories.",
}


class ExtraFlags(Protocol):
    """A dataclass of flags that a game's command takes besides its own fields."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]: ...


def load_verb(words: str) -> Verb:
    verb: Verb = resolve_name(f"warchest.cli.verbs.{VERBS[words]}")
    return verb


def load_extra_flags(words: str) -> list[type[ExtraFlags]]:
    return [resolve_name(f"warchest.cli.verbs.{name}") for name in EXTRA_FLAGS.get(words, ())]


def game_commands(first_word: str | None = None) -> dict[str, type[Command]]:
    """The commands that are verbs, by their words: all, or those of one game that begin with this word."""
    named = {name: name for name in SYSTEMS.names} | {"date": CALENDAR}
    games = [named.get(first_word, MAIN_GAME)] if first_word else list(named.values())
    return {
        command.words: command
        for game in games
        for command in SYSTEMS[game].commands.values()
        if command.words and first_word in (None, command.words.split()[0])
    }


def all_verbs() -> set[str]:
    return {*VERBS, *game_commands()}
