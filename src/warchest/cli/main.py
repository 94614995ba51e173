"""The `warchest` command. Exit 0: done. 1: refused, with nothing changed. 2: wrong usage."""

import inspect
import io
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError

from warchest.base.errors import Refused, WarchestError
from warchest.cli import output
from warchest.cli.converting import EVERY_FLAG
from warchest.cli.generating import verb_for
from warchest.cli.options import Writing, WrongUsage
from warchest.cli.verb_table import GROUPS, VERBS, Verb, game_commands, load_verb
from warchest.release import RELEASE

_LEADING_FLAGS = {"--file": 2, "--force": 2, "--json": 1}  # with how many arguments each takes up


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its code page, which has no − or → and few scripts.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    tokens = _words_first(list(sys.argv[1:] if arguments is None else arguments))
    try:
        return int(app_for(tokens)(tokens, exit_on_error=False, print_error=False) or 0)
    except (CycloptsError, WrongUsage) as error:
        output.warn(f"{error}\nAdd --help to see what a command takes.")
        return 2
    except WarchestError as error:
        output.warn(error)
        if isinstance(error, Refused) and _takes_overrule(tokens):
            output.warn('The GM can waive this rule with --overrule "why".')
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on leaving
        return 0
    except OSError as error:
        output.warn(error)
        return 1
    except KeyboardInterrupt:
        return 130


def _takes_overrule(tokens: Sequence[str]) -> bool:
    signatures = map(inspect.signature, _verbs_for(tokens).values())
    return any(isinstance(it.default, Writing) for each in signatures for it in each.parameters.values())


def _words_first(tokens: list[str]) -> list[str]:
    leading = 0
    while leading < len(tokens) and tokens[leading].partition("=")[0] in _LEADING_FLAGS:
        leading += _LEADING_FLAGS.get(tokens[leading], 1)
    return tokens[leading:] + tokens[:leading]


def app_for(tokens: Sequence[str]) -> App:
    """Only the verbs that these words could mean, since building them all would slow every command."""
    app = App(
        name="warchest",
        help="The game master's companion for tabletop war campaigns.",
        version=RELEASE,
        help_format="plaintext",
        result_action="return_value",
        default_parameter=EVERY_FLAG,
    )
    for words, function in sorted(_verbs_for(tokens).items()):
        *groups, last = words.split()
        parent = app
        for group in groups:
            if group not in parent:
                parent.command(App(name=group, help=GROUPS.get(group, "")))
            parent = parent[group]
        parent.command(function, name=last)
    return app


def _verbs_for(tokens: Sequence[str]) -> dict[str, Verb]:
    """The verb that was typed; else those that share its first word; else all of them."""

    def is_typed(words: str) -> bool:
        return words.split() == list(tokens[: len(words.split())])

    if listed := {words: load_verb(words) for words in VERBS if is_typed(words)}:
        return listed
    for first_word in [*tokens[:1], None]:
        commands = game_commands(first_word)
        if typed := {words: verb_for(model) for words, model in commands.items() if is_typed(words)}:
            return typed
        listed = {words: load_verb(words) for words in VERBS if first_word in (None, words.split()[0])}
        if listed or commands:
            return {words: verb_for(model) for words, model in commands.items()} | listed
    return {}
