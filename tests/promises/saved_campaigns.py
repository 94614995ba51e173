"""Saved campaigns of each game and edition, with what it opened to in the release that saved it."""

import importlib
import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from tests.promises import answers
from warchest import Campaign, Retcon
from warchest.campaign import SYSTEMS
from warchest.journal.drafts import DraftTable
from warchest.systems.chaos.state import Force

NOW_DERIVED = {Force: ("sortie", "opfor")}  # fields in an earlier release
DEMOS = (*SYSTEMS.names, "rivals")
SCRIPTED = ("contracts", "cards", "company", "joining", "league", "dated")


def record(folder):
    """The demos, and what the script leaves, in which every verb has been used."""
    record_demos(folder)

    def keep(table, files):
        for path in table / "chaos.warchest", *(files / f"{name}.warchest" for name in SCRIPTED):
            with Campaign.open(path) as campaign:
                _save(campaign, folder / f"played-{path.stem}")

    answers.promises(keep)


def record_demos(folder):
    """Each is a game's part of a demo, followed by an undo, a redo, a retcon and a draft."""
    folder.mkdir()
    for demo in DEMOS:
        with TemporaryDirectory() as scratch, Campaign.create(Path(scratch, "new"), seed=demo) as campaign:
            importlib.import_module(f"warchest.workflows.demos.{demo}").play(campaign)
            last = campaign.journal.head()
            campaign.undo()
            campaign.redo()
            campaign.retcon(Retcon(start=last - 2).remove(last), why="Saved with a retcon in force")
            campaign.retcon(Retcon(start=last - 1))
            campaign.undo()
            DraftTable(campaign.journal.store).put("note", "Alpha lance", {"text": "Ægir & <co>"}, seen=None)
            _save(campaign, folder / demo)


def _save(campaign, path):
    path.with_suffix(".warchest").write_bytes(campaign.journal.store.image())
    campaign.export(path.with_suffix(".jsonl"))
    text = json.dumps(opened(campaign), ensure_ascii=False, separators=(",", ":"))
    path.with_suffix(".json").write_text(text, encoding="utf-8")


def opened(campaign):
    """All that opening gives: every field of the state, the rules, the log and the drafts."""
    world = campaign.journal.world()
    return {
        "seed": campaign.seed,
        "state": {game: plain(campaign.state(SYSTEMS[game])) for game in world.adopted},
        "rules": {game: campaign.rules(SYSTEMS[game]).figures() for game in world.adopted},
        "log": [entry.as_data() for entry in campaign.log()],
        "drafts": plain(DraftTable(campaign.journal.store).under("")),
    }


def plain(value):
    """A table becomes pairs, since its order counts and no key may be added; a record may gain fields."""
    if is_dataclass(value):
        names = (*(field.name for field in fields(value)), *NOW_DERIVED.get(type(value), ()))
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, BaseModel):
        return {name: plain(item) for name, item in value}
    if isinstance(value, dict):
        return [plain(pair) for pair in value.items()]
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value))
    return value if value is None or isinstance(value, int | str) else str(value)


def lost(then, now, path=""):
    """Whatever was there then, and is now missing or different."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from lost(value, now[key], f"{path}/{key}") if key in now else [f"{path}/{key} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from lost(*pair, f"{path}/{index}")
    elif then != now:
        yield f"{path} was {then!r}, and is {now!r}"
