"""The Chaos Campaign's part of the chronicle: a chapter for each track."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from warchest.base.prose import capitalised, in_words, listed, within_a_sentence
from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.branches import beats
from warchest.systems.chaos.state import Force
from warchest.workflows.chronicle import fighting
from warchest.workflows.chronicle.book import Chapter, Paragraph, Part, Shape
from warchest.workflows.chronicle.fought import FoughtTrack, fought_tracks
from warchest.workflows.chronicle.interludes import Interludes
from warchest.workflows.chronicle.rolls import citations
from warchest.workflows.pictures import silhouettes
from warchest.workflows.records.service import service_records, telling
from warchest.workflows.records.service.model import FoughtBattle

_LONGEST_LINE = 12  # of silhouettes
_MOST_ROADS = 4


class TrackTeller:
    def __init__(self, campaign: Gate) -> None:
        self.records, self.dates = service_records(campaign), campaign.dates()
        self.state, self.rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
        self._fought, self._introduced = fought_tracks(campaign), set[str]()
        self._is_alone = len(self.state.forces) == 1
        self._interludes = Interludes(campaign, self.records, self._called)

    def part(self) -> Part:
        chapters, forces = list(map(self._chapter, self._fought.values())), self.state.forces.values()
        standing = [" ".join((*self._interludes.until(None, [it.id]), *self._standing(it))) for it in forces]
        title = next(iter(forces)).name if self._is_alone else "In the field"
        return Part(title, in_words(len(chapters), "track"), chapters, standing)

    def _called(self, *forces: str) -> str:
        """A force that has the book to itself need not be named in every sentence."""
        if self._is_alone and forces:
            is_hired = next(iter(self.state.forces.values())).affiliation == "mercenary"
            return "the company" if is_hired else "the force"
        return listed([self.records.forces[id_] for id_ in forces])

    def _chapter(self, fought: FoughtTrack) -> Chapter:
        first, track = fought.battles[0], fought.track
        others = next((list(result.against) for result in fought.results.values()), [])
        own = [id_ for id_ in fought.tracks_before if id_ not in others]
        paragraphs = _paragraphs(self._interludes.until(first.entry - 1, fought.tracks_before))
        for number, battle in enumerate(fought.battles, 1):
            if track.battles > 1:
                paragraphs.append(Paragraph(f"Battle {in_words(number)}", "heading"))
            foe = self._called(*others) or within_a_sentence(track.opfor_faction)
            paragraphs += self._battle(battle, own, foe)
        spoils = self._interludes.until(fought.entry, fought.tracks_before)
        is_new = first.track not in self._introduced and not track.from_pack
        self._introduced.add(first.track)
        return Chapter(
            track.name,
            self.dates.of(fought.entry) or "",
            self._verdict(fought, own, others),
            track.introduction if is_new else "",
            (self._line(first, own), self._line(first, [*others, ""])),
            [*paragraphs, *_paragraphs((*self._outcome(fought, others), *spoils)), *self._aftermaths(fought)],
            citations(fought.honours),
            list(map(telling.loss, fought.losses)),
            [filed.dispatch for filed in fought.reports],
        )

    def _verdict(self, fought: FoughtTrack, own: list[str], others: list[str]) -> str:
        if not self._is_alone:
            return self._called(*own) + (f" against {self._called(*others)}" if others else "")
        return next((capitalised(self.rules.victories[it.victory]) for it in fought.results.values()), "")

    def _line(self, battle: FoughtBattle, forces: list[str]) -> list[Shape]:
        parts = [part for part in battle.parts if part.force in forces][:_LONGEST_LINE]
        return [Shape(silhouettes.name_for(it.machine.design, self.rules), it.is_wrecked) for it in parts]

    def _battle(self, battle: FoughtBattle, own: list[str], foe: str) -> list[Paragraph]:
        ours, theirs = (
            [it for it in battle.parts if it.force in own],
            [it for it in battle.parts if it.force not in own],
        )
        rivals, enemies = [it for it in theirs if it.force], [it for it in theirs if not it.force]
        their_day = [*fighting.deeds(rivals, self.state.profile), *fighting.harm(rivals)]
        return _paragraphs(
            (
                fighting.opening(self._called(*own), ours, foe, theirs),
                *fighting.deeds(ours, self.state.profile),
                *fighting.harm(ours),
            ),
            fighting.enemies_ends(enemies),
            (f"As for {foe}:", *their_day) if their_day else (),
        )

    def _outcome(self, fought: FoughtTrack, others: list[str]) -> Iterator[str]:
        for force, result in fought.results.items():
            track = fought.track.played_as(result.sortie.role)
            yield from fighting.objectives(self._called(force), result, track)
        results = fought.results.items()
        winners = [
            force for force, it in results if any(beats(it.victory, other.victory) for _, other in results)
        ]
        if not fought.results:
            yield "The fighting is not over."
        elif others:
            yield (
                f"The day went to {self._called(*winners)}."
                if winners
                else "Neither side had the better of it."
            )
        else:
            yield f"It ended with {self.rules.victories[next(iter(fought.results.values())).victory]}."

    def _aftermaths(self, fought: FoughtTrack) -> Iterator[Paragraph]:
        earned: dict[str, list[str]] = defaultdict(list)
        for force in fought.results:
            earned[fought.aftermath(force)].append(force)
        for text, forces in earned.items():
            if text:
                whose = f" for {self._called(*forces)}" if len(earned) > 1 else ""
                yield from (Paragraph(f"Aftermath{whose}", "heading"), Paragraph(text, "prose"))

    def _standing(self, force: Force) -> Iterator[str]:
        pilots = sum(it.status == "active" for it in force.pilots.values())
        strength = f"{in_words(len(force.units), 'unit')} and {in_words(pilots, 'pilot')}"
        if force.retired:
            yield f"The story of {force.name} ends here, with {strength} on the roster."
            return
        yield f"The roster of {force.name} stands at {strength}."
        ahead = [self.state.track(id_) for id_ in open_tracks(self.state, force)]
        if force.sortie and force.in_track:
            yield f"As this is written, {self.state.track(force.sortie.track).name} is being fought."
        elif 0 < len(names := [it.name for it in ahead if not it.repeatable]) <= _MOST_ROADS:
            yield f"The road goes on to {listed(names, 'or')}."


def _paragraphs(*sentences: Iterable[str]) -> list[Paragraph]:
    return [Paragraph(text) for text in map(" ".join, sentences) if text]
