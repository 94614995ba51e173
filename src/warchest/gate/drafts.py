"""Work in progress, kept outside the journal. Each kind has a type, a key and a rule of who sees it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from warchest.journal import Stored, System, Viewer
from warchest.journal.drafts import DraftRow, DraftTable


class Sight(NamedTuple):
    """What decides whether a draft is shown. `state` gives a game as this viewer sees it."""

    viewer: Viewer
    writer: str  # a seat
    address: tuple[str, ...]
    state: Callable[[System[Any, Any]], Any]


class DraftBody(Stored):
    """A kind of draft. Only the GM sees it, unless it overrides `seen_by`."""

    filed_as: ClassVar[str]  # stored for ever; each `{}` takes one part of the draft's address
    outlives_entry: ClassVar[bool] = False  # so that undoing its entry brings it back

    def seen_by(self, sight: Sight) -> Self | None:
        """Without what is secret from this viewer, or None if all of it is."""
        return self if sight.viewer.is_gm else None


Body = TypeVar("Body", bound=DraftBody)


class DraftVersion(NamedTuple):
    """The version of a draft that an order rests on: 0 where there was none."""

    kind: type[DraftBody]
    address: tuple[str, ...]
    version: int


@dataclass(frozen=True)
class Draft(Generic[Body]):
    address: tuple[str, ...]
    version: int
    seat: str
    body: Body

    @property
    def as_read(self) -> DraftVersion:
        return DraftVersion(type(self.body), self.address, self.version)


class Drafts:
    """A campaign's drafts, as one person sees them."""

    def __init__(self, table: DraftTable, viewer: Viewer, state: Callable[[System[Any, Any]], Any]) -> None:
        self._table, self._viewer, self._read_state = table, viewer, state
        self._states: dict[str, Any] = {}

    def _state(self, system: System[Any, Any]) -> Any:
        """Once for all the drafts that are read together, since a player's view takes some making."""
        if system.name not in self._states:
            self._states[system.name] = self._read_state(system)
        return self._states[system.name]

    def get(self, kind: type[Body], *address: str) -> Draft[Body] | None:
        row = self._table.get(kind.filed_as.format(*address))
        return self._seen(_read(kind, address, row)) if row else None

    def unfiltered(self, kind: type[Body], *address: str) -> Draft[Body] | None:
        """The draft with its secrets, for carrying it out. Nothing from it may be shown until then."""
        row = self._table.get(kind.filed_as.format(*address))
        return _read(kind, address, row) if row else None

    def under(
        self, kind: type[Body], *address: str, among: Collection[str] | None = None
    ) -> dict[str, Draft[Body]]:
        """Those whose address has one more part, by that part, oldest first."""
        prefix = kind.filed_as.format(*address, "")
        rows = {row.key.removeprefix(prefix): row for row in self._table.under(prefix)}
        wanted = (last for last in rows if among is None or last in among)
        seen = {last: self._seen(_read(kind, (*address, last), rows[last])) for last in wanted}
        return {last: draft for last, draft in seen.items() if draft}

    def put(self, body: Body, *address: str, seen: int | None, seat: str = "") -> Draft[Body]:
        """`seen` is the version that the writer was shown: 0 for none, or None to write regardless."""
        seat = seat or self._viewer.seat
        row = self._table.put(body.filed_as.format(*address), seat, body.as_stored(), seen=seen)
        return Draft(address, row.version, seat, body)

    def discard(self, kind: type[DraftBody], *address: str, seen: int | None) -> None:
        self._table.discard(kind.filed_as.format(*address), seen=seen)

    def require(self, draft: DraftVersion) -> None:
        """Raises Stale if it has changed since it was read."""
        self._table.require_version(draft.kind.filed_as.format(*draft.address), draft.version)

    def use_up(self, drafts: Iterable[DraftVersion]) -> None:
        """Be done with the drafts that an order came from. Raises Stale if one has changed."""
        for kind, address, version in drafts:
            if kind.outlives_entry:
                self.require(DraftVersion(kind, address, version))
            else:
                self.discard(kind, *address, seen=version)

    def _seen(self, draft: Draft[Body]) -> Draft[Body] | None:
        body = draft.body.seen_by(Sight(self._viewer, draft.seat, draft.address, self._state))
        return Draft(draft.address, draft.version, draft.seat, body) if body else None


def _read(kind: type[Body], address: tuple[str, ...], row: DraftRow) -> Draft[Body]:
    # Format 1 kept some bodies as bare lists.
    stored = {"items": row.body} if isinstance(row.body, list) else row.body
    return Draft(address, row.version, row.seat, kind.from_stored(stored))
