"""Ships' and their crews' records. A fleet forgets each battle at its end, so they come from the journal."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic_core import from_json

from warchest.base.prose import a, in_words, listed
from warchest.gate import Gate
from warchest.systems.fleet import SYSTEM
from warchest.systems.fleet.deeds import RecordDeed
from warchest.systems.fleet.effects import BattleForgotten, BattleStarted, ShipLeft, ShipSet
from warchest.systems.fleet.rules import LEVELS, Damage, Harm, at_least
from warchest.systems.fleet.state import Battle, Fleet, Fleets, Ship
from warchest.workflows.records.accounts.model import Account, Action

_DEEDS: dict[Harm, str] = {
    "destroyed": "destroyed {}",
    "crippled": "crippled {}",
    "heavy": "did heavy damage to {}",
    "light": "did light damage to {}",
    "shaken": "shook {}",
    "hit": "hit {}",
}
_ENDS: dict[Damage, str] = {
    "none": "came through unharmed",
    "shaken": "was shaken",
    "light": "took light damage",
    "heavy": "took heavy damage",
    "crippled": "was crippled",
    "destroyed": "was destroyed",
}


@dataclass
class _Log:
    """One ship's. Each battle has her as she went in and as she came out."""

    ship: Ship
    battles: list[tuple[Battle, Ship, Ship]] = field(default_factory=list)


class _Reader:
    def __init__(self, fleet: str) -> None:
        self.fleet, self.state = fleet, Fleets()
        self.logs: dict[str, _Log] = {}
        self.sunk_by: dict[str, str] = {}  # a rival's ship, by name
        self.fights: list[
            tuple[int, Battle, list[tuple[Ship, Ship]]]
        ] = []  # each with the entry that ended it
        self._went_in: dict[str, Ship] = {}

    def read(self, campaign: Gate) -> None:
        journal = campaign.journal
        for row in journal.live_rows():
            if row.game == SYSTEM.name:
                for effect in journal.codec.effects(row.effects):
                    if isinstance(effect, BattleForgotten):
                        self._end_battle(self.state.fleets[effect.fleet], row.home)
                    effect.apply(self.state)
                    if isinstance(effect, BattleStarted) and effect.fleet == self.fleet:
                        self._went_in = dict(self.state.fleets[self.fleet].ships)
                    elif isinstance(effect, ShipSet) and effect.fleet == self.fleet:
                        self._note(effect.ship.restored())
                    elif isinstance(effect, ShipLeft):
                        self._strike_off(effect)
                if isinstance(command := journal.codec.command(from_json(row.command)), RecordDeed):
                    self._note_deed(command)
        for fleet in self.state.fleets.values():
            self._note_sinkings(fleet)

    def _note(self, ship: Ship) -> None:
        self.logs.setdefault(ship.id, _Log(ship)).ship = ship
        self._went_in.setdefault(ship.id, ship)

    def _strike_off(self, effect: ShipLeft) -> None:
        """One that is lost with the battle was in it, and one that was entered by mistake was not."""
        battle = self.state.fleets[effect.fleet].battle
        if not (battle and effect.ship in battle.parts):
            self._went_in.pop(effect.ship, None)

    def _note_deed(self, deed: RecordDeed) -> None:
        """Release 1.0.0 has a deed only in its command."""
        done = self.state.fleets[deed.fleet].under_way().deeds.setdefault(deed.ship, {})
        if not at_least(done.get(deed.enemy, "none"), deed.harm):
            done[deed.enemy] = deed.harm

    def _note_sinkings(self, fleet: Fleet) -> None:
        for ship, deeds in fleet.battle.deeds.items() if fleet.battle else ():
            if by := fleet.ships.get(ship):
                self.sunk_by |= {enemy: by.name for enemy, harm in deeds.items() if harm == "destroyed"}

    def _end_battle(self, fleet: Fleet, entry: int) -> None:
        self._note_sinkings(fleet)
        if fleet.id == self.fleet:
            ships = [(before, self.logs[id_].ship) for id_, before in self._went_in.items()]
            self.fights.append((entry, fleet.under_way(), ships))
            for before, after in ships:
                self.logs[before.id].battles.append((fleet.under_way(), before, after))


def accounts(campaign: Gate, fleet: str) -> Iterator[Account]:
    """Its ships, and then those that fought for it and are gone. Nothing about a fleet is secret."""
    reader = _Reader(fleet)
    reader.read(campaign)
    present = reader.state.fleets[fleet]
    for log in sorted(reader.logs.values(), key=lambda log: log.ship.id not in present.ships):
        if log.battles or log.ship.id in present.ships:
            yield _account(log, present, reader.sunk_by.get(log.ship.id, ""))


def fleet_actions(campaign: Gate, fleet: str) -> Iterator[tuple[int, Battle, list[Action]]]:
    """Each battle that it has finished, with the entry that ended it and what each ship did."""
    reader = _Reader(fleet)
    reader.read(campaign)
    for entry, battle, ships in reader.fights:
        yield entry, battle, [_action(battle, *it, reader.sunk_by.get(it[0].id, "")) for it in ships]


def _damage(battle: Battle, ship: Ship) -> Damage:
    return battle.parts[ship.id].damage if ship.id in battle.parts else "none"


def _account(log: _Log, fleet: Fleet, sunk_by: str) -> Account:
    ship, is_gone = log.ship, log.ship.id not in fleet.ships
    battles = [_action(*it, sunk_by) for it in log.battles]
    if not battles:
        return Account(
            ship.name, fleet.name, [f"{ship.name}, with {ship.crew_told}, has yet to see battle."], []
        )
    first, last = log.battles[0][1], log.battles[-1][0]
    done = [f"fought {in_words(len(battles), 'battle')}"]
    if victims := [name for it in battles for name in it.victims]:
        done.append(f"destroyed {listed(victims)}")
    story = [f"{ship.name} {'' if is_gone else 'has '}{listed(done)}."]
    began = f", after first sailing with {a(first.crew)} one" if first.crew != ship.crew else ""
    story.append(f"She {'had' if is_gone else 'has'} {ship.crew_told}{began}.")
    if is_lost := is_gone and _damage(last, ship) == "destroyed":
        story.append(f"She was lost in {last.name}{f', to {sunk_by}' if sunk_by else ''}.")
    elif is_gone:
        story.append("She has left the fleet.")
    return Account(ship.name, fleet.name, story, battles, is_lost)


def _action(battle: Battle, before: Ship, after: Ship, sunk_by: str) -> Action:
    deeds, damage = battle.deeds.get(before.id, {}), _damage(battle, before)
    struck = {harm: [battle.enemies[it].name for it in deeds if deeds[it] == harm] for harm in _DEEDS}
    done = [_DEEDS[harm].format(listed(names)) for harm, names in struck.items() if names]
    done.append(_ENDS[damage] + (f" by {sunk_by}" if sunk_by and damage == "destroyed" else ""))
    text = f"{after.name} {listed(done)}."
    gains = [f"gained {trait}" for trait in after.traits if trait not in before.traits]
    gains += [f"lost {trait}" for trait in before.traits if trait not in after.traits]
    if after.crew != before.crew:
        has_risen = LEVELS.index(after.crew) > LEVELS.index(before.crew)
        gains.insert(0, f"{'rose' if has_risen else 'fell'} to {after.crew}")
    text += f" Her crew {listed(gains)}." if gains else ""
    return Action(battle.name, text, victims=tuple(struck["destroyed"]))
