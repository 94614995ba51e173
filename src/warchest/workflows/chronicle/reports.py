"""A person's own report of a track: writing it, its photographs, and the draft that keeps it half-written."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from warchest.base.errors import Forbidden, Impossible
from warchest.base.files import Document
from warchest.base.names import folded, pick
from warchest.base.prose import possessive
from warchest.base.records import validated
from warchest.gate import Gate
from warchest.gate.drafts import DraftBody, Sight
from warchest.gate.orders import Outcome
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.dispatch_writing import FileDispatch
from warchest.systems.chaos.dispatches import MOST_PHOTOGRAPHS, Dispatch, FiledDispatch
from warchest.workflows.chronicle.fought import FoughtTrack, fought_tracks

Upload = tuple[str | Path | Document, str]  # a picture's file, and its caption


class ReportDraft(DraftBody):
    """Only its writer sees it. It is not checked until it is published."""

    filed_as = "report-draft/{}/{}"  # the seat, and the track and its place in the force's story

    text: str = ""
    signed: str = ""

    def seen_by(self, sight: Sight) -> Self | None:
        return self if folded(sight.writer) == folded(sight.viewer.seat) else None


class ReportDesk:
    """One author's report of one track. The author is the viewer, unless the GM names another."""

    def __init__(self, campaign: Gate, fought: FoughtTrack, author: str = "", force: str = "") -> None:
        self.campaign, self.fought, self.author = campaign, fought, author or campaign.viewer.seat
        self.filed = next(
            (it for it in fought.reports if folded(it.dispatch.author) == folded(self.author)), None
        )
        own = (it.id for it in campaign.state(SYSTEM).forces_of(campaign.viewer))
        fought_for = [id_ for id_ in own if id_ in fought.tracks_before and force in ("", id_)]
        self.force = self.filed.force if self.filed else next(iter(fought_for), "")

    @classmethod
    def of(cls, campaign: Gate, track: str | int | None, force: str | None, author: str) -> Self:
        """Of the force's last track, the last of this name, or the one of this number in its story."""
        with campaign.reading():
            whose = campaign.state(SYSTEM).force(campaign.scope(SYSTEM, force))
            own = [it for it in fought_tracks(campaign).values() if whose.id in it.tracks_before]
            if not own:
                raise Impossible(f"{whose.name} has not fought a track yet.")
            last = {it.track.name: it for it in own}
            if str(track).isdecimal() and track not in last:
                if not 1 <= (number := int(str(track))) <= len(own):
                    raise Impossible(
                        f"{possessive(whose.name)} tracks run from 1 to {len(own)}.", field="track"
                    )
                return cls(campaign, own[number - 1], author, whose.id)
            chosen = last[pick("fought track", str(track), {it: it for it in last})] if track else own[-1]
            return cls(campaign, chosen, author, whose.id)

    @property
    def may_write(self) -> bool:
        return bool(self.force) and self.campaign.viewer.runs(self.author)

    def require_right(self) -> None:
        if not self.may_write:
            raise Forbidden(f"Only those who fought {self.fought.track.name} can write their report of it.")

    @property
    def published(self) -> Dispatch:
        """Empty where there is none yet."""
        if self.filed:
            return self.filed.dispatch
        self.require_right()
        place = {
            "track": self.fought.battles[0].track,
            "tracks_before": self.fought.tracks_before[self.force],
        }
        return validated(Dispatch, {"battle": self.fought.id, "author": self.author, **place}, "The report")

    @property
    def _address(self) -> tuple[str, str]:
        return folded(self.author), f"{self.force}{self.published.track}:{self.published.tracks_before}"

    @property
    def draft(self) -> ReportDraft | None:
        draft = self.campaign.drafts.get(ReportDraft, *self._address)
        return draft.body if draft else None

    def keep(self, text: str, signed: str) -> None:
        """Save it half-written."""
        self.require_right()
        text = text.replace("\r\n", "\n")
        if (text, signed) == (self.published.text, self.published.signed):
            self.discard_draft()
        else:
            self.campaign.drafts.put(ReportDraft(text=text, signed=signed), *self._address, seen=None)

    def discard_draft(self) -> None:
        if self.draft:
            self.campaign.drafts.discard(ReportDraft, *self._address, seen=None)

    def command(
        self,
        text: str | None = None,
        signed: str | None = None,
        photographs: Iterable[Upload] = (),
        without: Iterable[str] = (),
    ) -> FileDispatch:
        """The report with these changes. `without` are the keys of photographs to take out."""
        self.require_right()
        uploads, gone = list(photographs), set(without)
        kept: list[Any] = [it for it in self.published.photographs if it.picture not in gone]
        if len(kept) + len(uploads) > MOST_PHOTOGRAPHS:
            raise Impossible(f"A report has room for {MOST_PHOTOGRAPHS} photographs.", field="photographs")
        added = {self.campaign.add_picture(file): caption for file, caption in uploads}
        kept = [it for it in kept if it.picture not in added]
        kept += [{"picture": key, "caption": caption} for key, caption in added.items()]
        stated = {key: it for key, it in (("text", text), ("signed", signed)) if it is not None}
        report = validated(Dispatch, dict(self.published) | stated | {"photographs": kept}, "The report")
        if report.is_empty and not self.filed:
            raise Impossible("The report is empty. Write something, or add a photograph.", field="text")
        return FileDispatch(force=self.force, report=report)

    def publish(self, text: str, signed: str, once: str | None = None) -> Outcome:
        done = self.campaign.do(self.command(text, signed), once=once)
        self.discard_draft()
        return done

    def removal(self) -> FileDispatch:
        if not self.filed:
            raise Impossible(f"{self.author} has written no report of {self.fought.track.name}.")
        return self.command("", without=[it.picture for it in self.published.photographs])


def strays(campaign: Gate, fought: dict[str, FoughtTrack]) -> list[FiledDispatch]:
    """The viewer's reports of battles that an undo or a retcon has taken out of the story."""
    placed = {id(filed) for whole in fought.values() for filed in whole.reports}
    written = campaign.state(SYSTEM).dispatches.values()
    return [it for it in written if id(it) not in placed and campaign.viewer.runs(it.dispatch.author)]


def reports_as_data(campaign: Gate, force: str | None = None) -> list[dict[str, Any]]:
    with campaign.reading():
        state, wanted = campaign.state(SYSTEM), force and campaign.scope(SYSTEM, force)
        return [
            {
                "track": whole.track.name,
                "number": whole.tracks_before[filed.force] + 1,
                "force": state.force(filed.force).name,
                **filed.dispatch.model_dump(mode="json", include={"author", "signed", "text", "photographs"}),
            }
            for whole in fought_tracks(campaign).values()
            for filed in whole.reports
            if not wanted or wanted in whole.tracks_before
        ]
