"""A retcon's preview as text. Whatever shares a cause is told under it once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich.console import RenderableType

from warchest.base.exact import counted
from warchest.cli import output
from warchest.gate import Difference
from warchest.workflows.retcons.previews import Conflict, RetconPreview


def shown(preview: RetconPreview) -> Iterator[RenderableType]:
    yield from (output.text(change, "bold") for change in preview.changes)
    if preview.differences:
        yield from _differences("What ends up different", preview.differences)
    else:
        yield "\nNo balance, unit or pilot ends up different."
    if preview.release_differences:
        yield from _differences(
            "Different because this release corrects an earlier one", preview.release_differences
        )
    yield from _conflicts(preview.conflicts)
    yield ""


def _differences(title: str, differences: Iterable[Difference]) -> Iterator[RenderableType]:
    by_cause = defaultdict(list)
    for difference in differences:
        by_cause[difference.entry, difference.cause].append(difference)
    yield output.text(f"\n{title}", "bold")
    for entry, cause in sorted(by_cause, key=lambda it: it[0]):
        yield output.indented(f"First at entry {entry}: {cause}", 1, "dim")
        yield from (output.indented(difference.text, 3) for difference in by_cause[entry, cause])


def _conflicts(conflicts: Iterable[Conflict]) -> Iterator[RenderableType]:
    by_standing: dict[str, dict[str, list[Conflict]]] = defaultdict(lambda: defaultdict(list))
    for conflict in conflicts:
        cause = conflict.cause + " This release would refuse it anyway." * conflict.from_release
        by_standing[_standing(conflict)][cause].append(conflict)
    for standing, by_cause in by_standing.items():
        yield output.text(f"\n{counted(sum(map(len, by_cause.values())), 'conflict')} {standing}", "bold")
        for cause, alike in by_cause.items():
            yield from (output.indented(_named(conflict), 1) for conflict in alike)
            yield output.indented(cause, 3, "yellow")


def _standing(conflict: Conflict) -> str:
    if conflict.choice:
        return "kept, at the price that was paid" if conflict.choice == "keep" else "dropped"
    if conflict.needs:
        return "waiting for dice: type them with --keep ID=DICE, or have them rolled with --keep ID"
    if conflict.can_keep:
        return "to keep or drop (counted as kept, at the price that was paid, until you choose)"
    return "that cannot be kept, only dropped or edited"


def _named(conflict: Conflict) -> str:
    waiving = conflict.waives and conflict.choice != "drop"
    notes = [f"overruling {', '.join(conflict.waives)}"] if waiving else []
    if conflict.needs and str(conflict.needs) not in conflict.cause:
        notes.append(f"next roll: {conflict.needs}")
    return f"{conflict.step}  {conflict.summary}" + "".join(f" ({note})" for note in notes)


def what_next(preview: RetconPreview) -> Iterator[RenderableType]:
    yield output.text("Preview: nothing was saved.", "bold")
    if preview.unsettled:
        step = preview.unsettled[0].step
        yield f"Settle a conflict, as with --keep {step}, --drop {step} or --change; or all with --conflicts."
    yield "Add --apply to save it."
