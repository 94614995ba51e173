"""The `warchest` command: finding the verb that was typed, running it, and telling of its errors."""

import io
import re
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError

from warchest.base.errors import Refused, WarchestError
from warchest.cli import exits, output
from warchest.cli.converting import EVERY_FLAG
from warchest.cli.model_flags import verb_for
from warchest.cli.options import WrongUsage
from warchest.cli.verb_table import GROUPS, VERBS, Verb, game_commands, load_verb
from warchest.cli.wording import usage_worded, worded
from warchest.release import RELEASE

_LEADING_FLAGS = {"--file": 2, "--force": 2, "--json": 1}  # with how many arguments each takes up


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its code page, which has no − or → and few scripts.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    tokens = _words_first(_negatives_joined(sys.argv[1:] if arguments is None else arguments))
    return exits.exit_code(
        lambda: int(app_for(tokens)(tokens, exit_on_error=False, print_error=False) or 0),
        lambda error: _explain(error, tokens),
    )


def _explain(error: Exception, tokens: Sequence[str]) -> int:
    if isinstance(error, CycloptsError | WrongUsage):
        cause = usage_worded(error) if isinstance(error, CycloptsError) else error
        output.warn(f"{cause}\nAdd --help to see what a command takes.")
        return exits.WRONG_USAGE
    if isinstance(error, WarchestError):
        flags = _flags_of(tokens)
        output.warn(worded(error, flags.get))
        if isinstance(error, Refused) and "overrule" in flags:
            output.warn('The GM can waive this rule with --overrule "why".')
    elif isinstance(error, OSError):
        output.warn(error)
    else:
        raise error
    return exits.NOTHING_CHANGED


def _flags_of(tokens: Sequence[str]) -> dict[str, str]:
    """How each of the typed verb's parameters is typed, by its name."""
    verbs = (App(default_command=it, default_parameter=EVERY_FLAG) for it in _verbs_for(tokens).values())
    return {it.field_info.name: it.name for verb in verbs for it in verb.assemble_argument_collection()}


def _negatives_joined(typed: Sequence[str]) -> list[str]:
    """Join `-1,000` to its flag, since the parser would take it for another."""
    tokens: list[str] = []
    for token in typed:
        if tokens and re.fullmatch(r"--[a-z-]+ -\d[\d,]*,\d{3}", f"{tokens[-1]} {token}"):
            tokens[-1] += f"={token}"
        else:
            tokens.append(token)
    return tokens


def _words_first(tokens: list[str]) -> list[str]:
    """Move the common flags that were typed before the verb to the end."""
    leading = 0
    while leading < len(tokens) and tokens[leading].partition("=")[0] in _LEADING_FLAGS:
        leading += _LEADING_FLAGS.get(tokens[leading], 1)
    return tokens[leading:] + tokens[:leading]


def app_for(tokens: Sequence[str]) -> App:
    """A parser with only the verbs that these words could mean, since building them all is slow."""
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
