"""Asking to join. An application is filed under its token's digest, so the campaign never holds the token."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal, Self

from warchest.base.errors import Impossible, Stale
from warchest.base.files import Document
from warchest.base.limits import APPLICANTS_WAITING, UNITS_IN_AN_APPLICATION
from warchest.base.memo import cached_property
from warchest.base.names import folded
from warchest.base.records import Name, Prose, validated
from warchest.catalog import load_catalog
from warchest.gate import SYSTEMS, Gate
from warchest.gate.drafts import DraftBody
from warchest.journal import GM, SPECTATOR
from warchest.systems.chaos import SYSTEM
from warchest.workflows.joining.rosters import (
    Proposal,
    ProposedRoster,
    Recruit,
    proposal,
    read_recruits,
    recruit_for,
)
from warchest.workflows.seats import Seats

Stage = Literal["mustering", "waiting", "sent back", "approved", "declined", "withdrawn"]
_ADDITIONS_KEPT = 20


class ApplicationDraft(DraftBody):
    """Its roster is a draft apart, since the GM's every page counts these."""

    filed_as = "joining|application|{}"

    name: Name
    force: Name
    stage: Stage = "mustering"
    word: Prose = ""  # the GM's
    entry: int | None = None  # that founded the force


def key_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Application:
    """As it stood at one moment. `campaign` has the GM's sight, so only this force may be shown from it."""

    campaign: Gate
    key: str
    body: ApplicationDraft

    @classmethod
    def find(cls, campaign: Gate, key: str) -> Self | None:
        campaign = campaign.seen_by(GM)
        draft = campaign.drafts.get(ApplicationDraft, key)
        return cls(campaign, key, draft.body) if draft else None

    @classmethod
    def every(cls, campaign: Gate) -> list[Self]:
        """Oldest first. Only the GM sees any."""
        return [cls(campaign, key, it.body) for key, it in campaign.drafts.under(ApplicationDraft).items()]

    @cached_property
    def stage(self) -> Stage:
        """An approval that is undone waits for the GM again, and one that is redone stands."""
        if self.body.entry is not None and self.body.entry not in self.campaign.journal.timeline().undone:
            return "approved"
        return "waiting" if self.was_seated else self.body.stage

    @property
    def was_seated(self) -> bool:
        """Undoing an approval leaves its seat, until the GM turns the application down."""
        return self.body.stage == "approved"

    @property
    def is_editable(self) -> bool:
        return self.stage in ("mustering", "sent back")

    @property
    def is_open(self) -> bool:
        """It holds its names, and counts against the limit."""
        return self.is_editable or self.stage == "waiting"

    @cached_property
    def roster(self) -> ProposedRoster:
        draft = self.campaign.drafts.get(ProposedRoster, self.key)
        return draft.body if draft else ProposedRoster()

    @property
    def digest(self) -> str:
        """Stands for the names and the roster."""
        shown = self.body.name, self.body.force, self.roster.recruits, self.roster.commander
        return sha256(repr(shown).encode()).hexdigest()[:16]

    def proposal(self) -> Proposal:
        return proposal(self.campaign, self.body.name, self.body.force, self.roster)

    def as_data(self) -> dict[str, Any]:
        game = self.campaign.rules(SYSTEM).game
        roster = [
            {
                "design": it.design and it.design.name,
                "name": it.name,
                "pilot": it.pilot,
                "skills": game.levels(it),
            }
            for it in self.roster.recruits
        ]
        return self.body.model_dump(include={"name", "force", "word"}) | {
            "stage": self.stage,
            "roster": roster,
        }

    def now(self) -> Self:
        if not (now := self.find(self.campaign, self.key)):
            raise Stale("That application is no longer there.")
        return now

    def put(self, **changes: Any) -> Self:
        body = validated(ApplicationDraft, dict(self.body) | changes, "The form")
        if body != self.body:
            self.campaign.drafts.put(body, self.key, seen=None, seat=body.name)
        return type(self)(self.campaign, self.key, body)

    def rename(self, seats: Seats, **names: str) -> Self:
        with self.campaign.writing():
            renamed = self._editable().put(**names)
            renamed.require_free_names(seats)
            return renamed

    def add(self, design: str, once: str) -> Self:
        recruit = recruit_for(load_catalog().find(design), once, self.campaign.rules(SYSTEM))
        return self._with(ProposedRoster(recruits=(recruit,)), once)

    def add_from(self, document: Document, once: str) -> tuple[Self, list[str]]:
        listed, warnings = read_recruits(document, once, self.campaign.rules(SYSTEM))
        return self._with(listed, once), warnings

    def _with(self, more: ProposedRoster, once: str) -> Self:
        def added(roster: ProposedRoster) -> ProposedRoster:
            if once in roster.additions:
                return roster
            if len(recruits := roster.recruits + more.recruits) > UNITS_IN_AN_APPLICATION:
                raise Impossible(f"A force that asks to join has a limit of {UNITS_IN_AN_APPLICATION} units.")
            additions = (*roster.additions, once)[-_ADDITIONS_KEPT:]
            return ProposedRoster(
                recruits=recruits, commander=roster.commander or more.commander, additions=additions
            )

        return self._change_roster(added)

    def edit(self, changes: Mapping[str, Mapping[str, Any]], commander: str | None = None) -> Self:
        """`changes` are fields by the recruit's key."""

        def edited(roster: ProposedRoster) -> ProposedRoster:
            recruits = (
                validated(Recruit, {**dict(it), **changes.get(it.key, {})}, it.title)
                for it in roster.recruits
            )
            return roster.but(
                recruits=tuple(recruits), commander=roster.commander if commander is None else commander
            )

        return self._change_roster(edited)

    def remove(self, key: str) -> Self:
        def without(roster: ProposedRoster) -> ProposedRoster:
            recruits = tuple(it for it in roster.recruits if it.key != key)
            return roster.but(
                recruits=recruits, commander="" if roster.commander == key else roster.commander
            )

        return self._change_roster(without)

    def _change_roster(self, change: Callable[[ProposedRoster], ProposedRoster]) -> Self:
        with self.campaign.writing():
            now = self._editable()
            if (roster := change(now.roster)) != now.roster:
                self.campaign.drafts.put(roster, self.key, seen=None, seat=now.body.name)
            return self.now()

    def _editable(self) -> Self:
        if not (now := self.now()).is_editable:
            where = "is with the GM" if now.stage == "waiting" else f"has been {now.stage}"
            raise Stale(f"Your application {where}, so that change was not made.")
        return now

    def send(self, seats: Seats, shown: str) -> Self:
        """Hand the GM the force that had this digest."""
        with self.campaign.writing():
            if (now := self.now()).digest != shown:
                raise Stale("Your force was changed in another window. Check it, and send it again.")
            if now.stage == "waiting":
                return now
            self._editable().require_free_names(seats)
            proposed = now.proposal()
            if not proposed.force.units:
                raise Impossible("Add at least one unit first.")
            if proposed.faults:
                raise Impossible(f"The force was not sent. {' '.join(proposed.faults)}")
            return now.put(stage="waiting", word="")

    def take_back(self) -> Self:
        with self.campaign.writing():
            now = self.now()
            return now.put(stage="mustering") if now.stage == "waiting" else now

    def withdraw(self) -> Self:
        """Its names are free again. Its roster is kept, for a change of mind."""
        with self.campaign.writing():
            now = self.now()
            return now.put(stage="withdrawn", word="") if now.is_open else now

    def require_free_names(self, seats: Seats) -> None:
        campaign, name, force = self.campaign, self.body.name, self.body.force
        others = [it.body for it in self.every(campaign) if it.is_open and it.key != self.key]
        taken = () if self.was_seated else (*_names_in_use(campaign, seats), *(it.name for it in others))
        if _is_among(name, taken):
            raise Impossible(
                f"The name {name} is taken. Choose another, or if it is yours, ask the GM for your link.",
                field="name",
            )
        forces = (it.name for it in campaign.state(SYSTEM).forces.values())
        if _is_among(force, [*forces, *(it.force for it in others)]):
            raise Impossible(f"There is already a force called {force}. Choose another name.", field="force")
        if force.startswith("@"):  # as an id does
            raise Impossible("A force's name cannot begin with @.", field="force")


def begin(campaign: Gate, seats: Seats, token: str, name: str, force: str) -> Application:
    """Take the names for whoever holds this token. An application of theirs that is open stays as it is."""
    campaign, key = campaign.seen_by(GM), key_of(token)
    with campaign.writing():
        application = Application.find(campaign, key)
        if application and (application.was_seated or application.stage == "approved"):
            raise Impossible("Your application has been answered already. Ask the GM for your link.")
        if not application or application.stage in ("declined", "withdrawn"):
            others = [it for it in Application.every(campaign) if it.key != key]
            if sum(it.is_open for it in others) >= APPLICANTS_WAITING:
                raise Impossible(
                    f"{APPLICANTS_WAITING} people are asking to join, which is the limit. "
                    "Try again once the GM has answered some of them."
                )
            body = validated(ApplicationDraft, {"name": name, "force": force}, "The form")
            application = Application(campaign, key, body)
            application.require_free_names(seats)
            campaign.drafts.put(body, key, seen=None, seat=body.name)
            closed = [it for it in others if it.stage in ("declined", "withdrawn")]
            for old in closed[:-APPLICANTS_WAITING]:
                campaign.drafts.discard(ApplicationDraft, old.key, seen=None)
                campaign.drafts.discard(ProposedRoster, old.key, seen=None)
        listing = seats.listing_of(campaign)
        gone = [
            it for it in (listing.applicants if listing else ()) if not Application.find(campaign, key_of(it))
        ]
        seats.note_applicant(campaign, token, forgetting=gone)
    return application


def _names_in_use(campaign: Gate, seats: Seats) -> Iterable[str]:
    """Whoever took one of these would run what it runs, or could undo what it has done."""
    yield from (GM.seat, SPECTATOR.seat, *(seat.name for seat in seats.of(campaign)))
    yield from {entry.seat for entry in campaign.journal.entries()}
    for system in (SYSTEMS[game] for game in campaign.games()):
        yield from system.players(campaign.state(system))


def _is_among(name: str, names: Iterable[str]) -> bool:
    return _as_read(name) in map(_as_read, names)


def _as_read(name: str) -> str:
    """Without characters that cannot be seen, by which one name could pass for another."""
    return folded(
        "".join(it for it in unicodedata.normalize("NFKC", name) if unicodedata.category(it) != "Cf")
    )
