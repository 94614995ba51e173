"""The chronicle's parts for wars, fleets and skirmishes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from warchest.base.prose import capitalised, in_words, listed, within_a_sentence
from warchest.gate import Gate
from warchest.systems import conflict, fleet, skirmish
from warchest.systems.conflict.battles import ending_told
from warchest.systems.conflict.state import Battle, Incident, Round, War
from warchest.systems.skirmish.state import Skirmish
from warchest.workflows.chronicle.book import Chapter, Paragraph, Part, Portrait, Roll
from warchest.workflows.records.accounts import accounts
from warchest.workflows.records.accounts.fleet import fleet_actions
from warchest.workflows.records.accounts.model import Account


class GameTeller:
    def __init__(self, campaign: Gate) -> None:
        self.campaign = campaign
        self.fallen: list[Portrait] = []
        # A war's battle and a skirmish have the id of the step that began them.
        self._entries = {
            f"@{row.id}": row.home for row in campaign.journal.live_rows() if row.game != "chaos"
        }

    def parts(self) -> Iterator[Part]:
        begun, state = self.campaign.games(), self.campaign.state
        if "conflict" in begun:
            yield from map(self._war, state(conflict.SYSTEM).wars.values())
        if "fleet" in begun:
            yield from map(self._fleet, state(fleet.SYSTEM).fleets)
        if "skirmish" in begun:
            fought = [self._skirmish(it) for it in state(skirmish.SYSTEM).skirmishes.values() if it.turn]
            yield Part("On foot", in_words(len(fought), "skirmish", "skirmishes"), fought)

    def _date(self, entry: int) -> str:
        return self.campaign.dates().of(entry) or ""

    def _roll(self, title: str, served: Iterable[Account], *, with_sides: bool = False) -> Roll:
        portraits = {
            Portrait(it.name, tuple(it.story), it.side if with_sides else ""): it.is_fallen for it in served
        }
        self.fallen += [it for it, is_fallen in portraits.items() if is_fallen]
        return Roll(title, [it for it, is_fallen in portraits.items() if not is_fallen])

    def _war(self, war: War) -> Part:
        chapters = [
            Chapter(
                battle.name or battle.title,
                self._date(self._entries[battle.id]),
                _verdict(war, battle),
                paragraphs=list(_war_battle(war, battle)),
            )
            for battle in war.battles
        ]
        left = listed([f"{in_words(war.reserve(it.id), 'Force')} for {it.name}" for it in war.sides.values()])
        closing = f"The war goes on. In reserve are {left}."
        closing = f"The war ended in {ending_told(war, war.ending)}." if war.ending else closing
        commanders = self._roll(
            "The commanders", accounts(self.campaign, "conflict", war.id), with_sides=True
        )
        told = f"{in_words(len(chapters), 'battle')} of {within_a_sentence(war.name)}"
        return Part(war.name, told, chapters, [closing], [commanders])

    def _fleet(self, id_: str) -> Part:
        present, chapters = self.campaign.state(fleet.SYSTEM).fleet(id_), []
        for entry, battle, actions in fleet_actions(self.campaign, id_):
            enemies = listed([it.name for it in battle.enemies.values()])
            opening = f"{present.name} sailed with {in_words(len(actions), 'ship')}"
            texts = [
                f"{opening}, and met {enemies}." if enemies else f"{opening}.",
                " ".join(it.text for it in actions),
            ]
            title = capitalised(battle.name)
            chapters.append(Chapter(title, self._date(entry), paragraphs=list(map(Paragraph, texts))))
        closing = (
            [f"As this is written, the fleet is engaged in {present.battle.name}."] if present.battle else []
        )
        ships = self._roll("The ships", accounts(self.campaign, "fleet", id_))
        told = f"{in_words(len(chapters), 'action')} of {within_a_sentence(present.name)}"
        return Part(present.name, told, chapters, closing, [ships])

    def _skirmish(self, fought: Skirmish) -> Chapter:
        troopers, paragraphs = accounts(self.campaign, "skirmish", fought.id), []
        for side in fought.sides:
            own = [it for it in troopers if it.side == side]
            actions = (action for it in own for action in it.battles if action.battle == fought.name)
            deeds = [it.text for it in actions if fought.phase == "over" or it.victims]
            if own:
                paragraphs.append(
                    " ".join([f"{listed([it.name for it in own])} took the field for {side}.", *deeds])
                )
        turns = in_words(fought.turn, "turn")
        if fought.phase != "over":
            verdict, ending = (
                "Still being fought",
                f"As this is written, the fight is in turn {in_words(fought.turn)}.",
            )
        elif fought.winner:
            verdict, ending = (
                f"Won by {fought.winner}",
                f"After {turns}, the field belonged to {fought.winner}.",
            )
        else:
            verdict, ending = "A draw", f"After {turns}, neither side had the better of it."
        date = self._date(self._entries[fought.id])
        return Chapter(fought.name, date, verdict, paragraphs=list(map(Paragraph, (*paragraphs, ending))))


def _verdict(war: War, battle: Battle) -> str:
    if not battle.ending:
        return "Still being fought"
    return f"Won by {war.sides[battle.ending.winner].name}" if battle.ending.winner else "A draw"


def _war_battle(war: War, battle: Battle) -> Iterator[Paragraph]:
    (first, second), (ours, theirs) = war.sides.values(), war.totals(battle.committed)
    yield Paragraph(
        f"{first.name} brought {in_words(ours, 'Force')} to the field, and {second.name} {in_words(theirs)}."
    )
    for event in battle.story:
        if isinstance(event, Incident):  # those that are only dice are left to the battle report
            if event.note:
                yield Paragraph(event.note, "quote", event.text.partition(":")[0])
        elif event.results:
            for stand in event.stands.values():
                if stand.manoeuvre:
                    yield Paragraph(stand.manoeuvre, "quote", war.commanders[stand.commander].name)
            yield Paragraph(_round(war, event))
    described = sum(isinstance(it, Incident) and bool(it.note) for it in battle.story)
    for id_, feats in Counter(battle.feats).items() if described < len(battle.feats) else ():
        deeds = "a Feat" if feats == 1 else in_words(feats, "Feat")
        yield Paragraph(f"{war.commanders[id_].name} performed {deeds} of Heroism.")
    if battle.ending:
        yield Paragraph(f"The battle ended in {ending_told(war, battle.ending)}.")
    else:
        left = listed([f"{in_words(war.forces(it.id), 'Force')} for {it.name}" for it in (first, second)])
        yield Paragraph(f"As this is written, the battle goes on, with {left}.")


def _round(war: War, round_: Round) -> str:
    tolls = [
        f"{war.sides[side].name} {in_words(it.lost, 'Force')}"
        for side, it in round_.results.items()
        if it.lost
    ]
    went = f"went to {war.sides[round_.winner].name}" if round_.winner else "went badly for both sides"
    return f"Round {in_words(round_.number)} {went}{f', and cost {listed(tolls)}' if tolls else ''}."
