"""An error says what to do in words that suit every face. Only the command line names flags and verbs."""

import ast
import re
from pathlib import Path

import warchest
from warchest import Refused
from warchest.base.errors import WayOut
from warchest.cli.verb_table import all_verbs
from warchest.cli.wording import worded

SOURCE = Path(warchest.__file__).parent
FACES = ("cli", "web", "__main__.py")


def nodes_below_the_faces():
    for path in SOURCE.rglob("*.py"):
        if path.relative_to(SOURCE).parts[0] not in FACES:
            tree = ast.parse(path.read_text(encoding="utf-8"))
            for node in ast.walk(tree):
                if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
                    del node.body[0]  # for programmers. A command's, which is its help, stays
            yield from ((path.name, node) for node in ast.walk(tree))


def test_no_message_below_the_faces_names_a_flag_or_a_verb():
    flag_or_verb = re.compile(
        r"(^|[\s(`\"'])--[a-z]|[\s(]--$|\bwarchest (?:" + "|".join(all_verbs()) + r")\b"
    )
    texts = [
        (name, node.value)
        for name, node in nodes_below_the_faces()
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert ("fielding.py", "Choose fewer or lighter units.") in texts
    assert [it for it in texts if flag_or_verb.search(it[1])] == []


def test_every_command_that_a_way_out_names_is_a_verb():
    named = {
        keyword.value.value
        for _name, node in nodes_below_the_faces()
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "WayOut"
        for keyword in node.keywords
        if keyword.arg == "command"
    }
    assert {"catalog import", "opfor roll"} <= named <= all_verbs()


def test_the_command_line_adds_the_flag_to_a_way_out_that_stays_text():
    refusal = Refused("Cap", "That is too much.", WayOut("Choose fewer.", field="deploy"))
    assert (refusal.way_out, str(refusal)) == ("Choose fewer.", "Cap: That is too much. Choose fewer.")
    assert worded(refusal) == "Cap: That is too much. Choose fewer (--deploy)."
