"""The state can be reshaped without touching the file, because no effect stores one of its classes."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, is_dataclass
from typing import get_args, get_type_hints

import pytest
from pydantic import BaseModel
from pydantic_core import to_json

from tests.promises import RELEASES
from warchest.base.records import Record
from warchest.campaign import SYSTEMS
from warchest.journal import Effect
from warchest.journal.codec import Codec, as_data


def field_types(class_):
    if issubclass(class_, BaseModel):
        class_.model_rebuild()
        return [field.annotation for field in class_.model_fields.values()]
    return list(get_type_hints(class_).values())


def has_fields(annotation):
    return isinstance(annotation, type) and (
        issubclass(annotation, BaseModel) or is_dataclass(annotation) or hasattr(annotation, "_fields")
    )


def classes_within(*roots):
    found, waiting = set(), list(roots)
    while waiting:
        annotation = waiting.pop()
        waiting += get_args(annotation)
        if has_fields(annotation) and annotation not in found:
            found.add(annotation)
            waiting += field_types(annotation)
    return found


@pytest.mark.parametrize("game", SYSTEMS.names)
def test_no_effect_stores_a_class_of_the_state(game):
    live = classes_within(*(type(system.new_state()) for system in SYSTEMS.all()))
    stored = classes_within(*SYSTEMS[game].effects.values())
    # What a command carries, such as a design or a track, is a stored form in its own right.
    carried = classes_within(*SYSTEMS[game].commands.values())
    assert sorted(class_.__name__ for class_ in live & stored - carried) == []


def test_a_shared_class_would_show_at_any_depth():
    @dataclass
    class Ship:
        name: str

    @dataclass
    class State:
        ships: dict[str, list[Ship]]

    class Convoy(Record):
        escorts: tuple[Ship, ...] | None = None

    class ConvoySailed(Effect):
        convoys: dict[str, Convoy]

    assert classes_within(State) & classes_within(ConvoySailed) == {Ship}


@pytest.mark.parametrize("game", SYSTEMS.names)
def test_saved_effects_are_written_again_byte_for_byte(game):
    saved = RELEASES / "1.0.0" / "campaigns" / f"{game}.warchest"
    with closing(sqlite3.connect(f"{saved.as_uri()}?immutable=1", uri=True)) as file:
        texts = [text for [text] in file.execute("SELECT effects FROM step")]
    codec = Codec(SYSTEMS)
    assert texts
    assert [to_json(list(map(as_data, codec.effects(text)))).decode() for text in texts] == texts
