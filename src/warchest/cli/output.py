"""Text for people, or one JSON object for scripts. Users' text is never read as markup."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from warchest.base.records import CONTROL_CHARACTERS
from warchest.campaign import Outcome
from warchest.dice import Roll
from warchest.journal import Line


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1


def console(*, stderr: bool = False) -> Console:
    shown = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not shown.is_terminal:
        shown.width = 200  # a pipe has no edge to wrap at
    return shown


def text(content: object, style: str = "") -> Text:
    return Text(CONTROL_CHARACTERS.sub("?", str(content)), style)


def indented(content: object, depth: int, style: str = "") -> RenderableType:
    return Padding(text(content, style), (0, 0, 0, 2 * depth), expand=False)


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> RenderableType:
    """A table of users' text. A column whose heading ends in `>` is aligned right."""
    from rich import box
    from rich.table import Table

    made = Table(
        title=text(title, "bold") or None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        show_edge=False,
    )
    for column in columns:
        made.add_column(
            text(column.rstrip(">")), justify="right" if column.endswith(">") else "left", overflow="fold"
        )
    for row in rows:
        made.add_row(*map(text, row))
    return Group(made, "")


def reply(as_json: bool, data: Mapping[str, Any], *for_people: RenderableType) -> None:
    if as_json:
        print(json.dumps(data, indent=2))
        return
    out = console()
    for part in for_people:
        out.print(text(part) if isinstance(part, str) else part)


def warn(message: object) -> None:
    with suppress(OSError):  # there is nowhere left to tell of that
        console(stderr=True).print(text(message, "yellow"), soft_wrap=True)


@contextmanager
def progress(what: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal's standard error, which appears once it is told the share that is done."""
    from rich.progress import Progress

    errors = console(stderr=True)
    with Progress(
        console=errors, transient=True, disable=not errors.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(what, total=1, visible=False)
        yield lambda share: bar.update(task, completed=share, visible=True)


def lines_shown(lines: Iterable[Line], rolls: Iterable[Roll] = (), depth: int = 0) -> list[RenderableType]:
    parts = []
    for line in lines:
        parts.append(
            indented(f"Warning: {line.text}", depth, "yellow") if line.warning else indented(line.text, depth)
        )
        parts += [indented(working, depth + 2, "dim") for working in line.working]
    return parts + [indented(roll, depth + 1, "cyan") for roll in rolls]


def report(as_json: bool, outcome: Outcome, *after: RenderableType) -> None:
    ending = [text(f"Next roll: {outcome.needs}. Type it with --dice.", "cyan")] if outcome.needs else []
    if outcome.entry is None:
        ending.append(text("Dry run: nothing was saved.", "bold"))
    reply(as_json, outcome.as_data(), *lines_shown(outcome.lines, outcome.rolls), *ending, *after)
