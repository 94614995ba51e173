"""Working a retcon out: the story is changed, told again, and compared with what it was."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from warchest.base.errors import Impossible, WarchestError
from warchest.base.garbage import uncollected
from warchest.dice import SeededDice
from warchest.gate import access
from warchest.gate.gate import Gate
from warchest.gate.orders import Order
from warchest.journal import GM, Command, Effect
from warchest.journal.adoption import RULES, AdoptRules
from warchest.journal.differences import StepPair, differences
from warchest.journal.replaying import LaterDice, PendingStep, Replay, Resolution
from warchest.journal.schema import StepRow
from warchest.journal.story import RevisedStep, Story, with_keys_of
from warchest.journal.world import World
from warchest.release import RELEASE
from warchest.workflows.retcons import previews as wording
from warchest.workflows.retcons.changes import changes
from warchest.workflows.retcons.previews import RetconPreview, Retelling, Rewrite
from warchest.workflows.retcons.reach import ReachesAll, RetconSpread, acquaintances, game_changed
from warchest.workflows.retcons.request import Retcon, WrittenOrder

# A release always decides alike, so a stretch longer than this that is all its own is not decided twice over.
ALWAYS_RECHECKED = 2000

_NARROWEST_FIRST = ("acquaintances", "game")  # how much of the campaign is opened

EffectsOf = Callable[[StepRow], Sequence[Effect]]


@uncollected()
def preview(campaign: Gate, retcon: Retcon) -> RetconPreview:
    access.require_gm(campaign.viewer, "change the past")
    for narrowing in _NARROWEST_FIRST if retcon.start is None else ():
        try:
            return _preview(campaign, retcon, narrowing)
        except ReachesAll:
            break
        except WarchestError:  # perhaps it names a force that was left unopened; a wider telling will say
            continue
    return _preview(campaign, retcon, None)


def _preview(campaign: Gate, retcon: Retcon, narrowing: str | None) -> RetconPreview:
    journal = campaign.journal
    story = Story(journal)
    _change_steps(story, retcon)
    changed_rules = _change_rules(story, retcon)
    if not story.reopened:
        raise Impossible("There is nothing to decide again. Say what to change in the past.")
    spread, before = None, story.present
    if narrowing and (game := game_changed(story)):
        story.narrow_to(game, acquaintances(story, game) if narrowing == "acquaintances" else None)
        spread, before = RetconSpread(story, game), journal.world_after([*story.settled, *story.reopened])
    start = journal.world_after(story.settled)
    replay = Replay(start, LaterDice(SeededDice(campaign.seed), story.present))
    retellings = list(_retell(story, replay, _chooser(story, retcon), campaign, spread))
    if spread:
        spread.require_same_names(before, replay.world)
    replacing, written = (
        spread.rewrite(replay.steps) if spread else (story.reopened[0].home, tuple(replay.steps))
    )

    by_release = []
    effects_before: EffectsOf = story.effects
    if unchanged := _told_unchanged(story, start, spread):
        steps = {step.id: step for step in unchanged.steps}
        as_now = (Retelling(row, steps.get(row.id)) for row in story.reopened)
        by_release = differences(start, _pairs(story, as_now, story.effects), before, unchanged.world)
        before, effects_before = unchanged.world, lambda row: steps[row.id].effects if row.id in steps else ()
    found = differences(start, _pairs(story, retellings, effects_before), before, replay.world)
    return RetconPreview(
        head=story.head,
        changes=(
            *changed_rules,
            *wording.changed_steps(story, retellings, replay.clashes, rules_too=not changed_rules),
        ),
        differences=tuple(found),
        release_differences=tuple(by_release),
        conflicts=tuple(
            wording.conflicts(story, retellings, replay.clashes, unchanged.clashes if unchanged else ())
        ),
        _rewrite=Rewrite(journal.store.path.resolve(), story.digest, replacing, written),
    )


def world_within(campaign: Gate, retcon: Retcon, entry: int) -> World:
    """The world that a step would meet if it were inserted after this entry, as part of this retcon."""
    access.require_gm(campaign.viewer, "change the past")
    story = Story(campaign.journal)
    _change_steps(story, retcon)
    _change_rules(story, retcon)
    story.reopen(entry)
    start = campaign.journal.world_after(story.settled)
    replay, choose = (
        Replay(start, LaterDice(SeededDice(campaign.seed), story.present)),
        _chooser(story, retcon),
    )
    for revision in story.places():
        if revision.row and revision.row.home > entry:
            break
        list(_decide(story, revision, replay, choose, campaign))
    return replay.world


def _change_steps(story: Story, retcon: Retcon) -> None:
    for name, written in retcon.corrected.items():
        index = story.find_one(name)
        story.replace(index, _as_written(story, story.pending(story.rows[index]), written))
    for name in retcon.removed:
        for index in story.find(name):
            story.replace(index, None)
    for after, written in retcon.inserted:
        _as_written(story, story.insert(after, story.journal.codec.command(written.command)), written)


def _as_written(story: Story, pending: PendingStep, written: WrittenOrder) -> PendingStep:
    """An overrule outlasts a correction, unless the GM changes it or the step becomes another command."""
    command = _in_the_scope_of(pending.command, story.journal.codec.command(written.command), story)
    has_its_own = written.overrule or written.price is not None or written.by_the_rules
    if has_its_own or command.kind != pending.command.kind:
        pending.waiver = Order(command, (), written.overrule, written.price).waiver()
    if written.private_note and pending.waiver.note:
        pending.waiver = replace(pending.waiver, private=True)
    pending.command, pending.dice, pending.roll_rest = command, written.dice, written.roll_rest
    pending.prices, pending.fresh = {}, True
    return pending


def _in_the_scope_of(old: Command, new: Command, story: Story) -> Command:
    """A correction is for the same force, war, fleet or skirmish, unless it names another."""
    if new.system == RULES:
        return new
    scope = story.journal.systems[new.system].scope
    return new.but(**{scope: getattr(old, scope, "")}) if getattr(new, scope, None) == "" else new


def _change_rules(story: Story, retcon: Retcon) -> list[str]:
    """Returns the changes in words."""
    start = 1 if retcon.start is None else retcon.start
    since = "from the start" if start == 1 else f"from entry {start}"
    if retcon.rules and retcon.figures:
        raise Impossible("Give either a whole pack or some changes to it, not both.")
    if retcon.rules:
        end = story.change_rules(start, retcon.rules)
        until = f" until entry {end}, where the rules were changed again" if end else ""
        return [f"The {retcon.rules.pack.get('name')} rules {since}{until}"]
    told = []
    for game, figures in retcon.figures.items():
        story.change_figures(start, story.journal.systems[game], figures)
        told += [f"{wording.figure_changed(key, figure)}, {since}" for key, figure in figures.items()]
    if retcon.start is not None and not told:
        story.reopen(start)
        return [f"Every command decided again {since}"]
    return told


def _chooser(story: Story, retcon: Retcon) -> Callable[[PendingStep], Resolution | None]:
    choices = {name: Resolution("drop") for name in retcon.dropped}
    choices |= {name: Resolution("keep", dice) for name, dice in retcon.kept.items()}
    if choices and (unknown := choices.keys() - story.names()):
        raise Impossible(f"There is no step {min(unknown)} to keep or drop.")

    def choose(pending: PendingStep) -> Resolution | None:
        if own := choices.get(pending.id) or choices.get(pending.id.partition(".")[0]):
            return own
        # To drop what the GM has only just written would turn a correction into a removal.
        if retcon.otherwise is None or (pending.fresh and retcon.otherwise == "drop"):
            return None
        return Resolution(retcon.otherwise)

    return choose


def _retell(
    story: Story,
    replay: Replay,
    choose: Callable[[PendingStep], Resolution | None],
    campaign: Gate,
    spread: RetconSpread | None,
) -> Iterator[Retelling]:
    for revision in story.places():
        row = revision.row
        if spread and row and not revision.changed and not spread.reaches(row):
            replay.follow(story.journal.read_step(row))
            yield Retelling(row, replay.steps[-1])
            continue
        clashes = len(replay.clashes)
        for retelling in _decide(story, revision, replay, choose, campaign):
            if spread:
                spread.note(retelling.row, retelling.step, is_in_conflict=len(replay.clashes) > clashes)
            yield retelling


def _decide(
    story: Story,
    revision: RevisedStep,
    replay: Replay,
    choose: Callable[[PendingStep], Resolution | None],
    campaign: Gate,
) -> Iterator[Retelling]:
    row, pending, changed = revision
    if pending is None:
        yield Retelling(row, None, changed)
        return
    try:
        parts: tuple[str, ...] = ()
        if pending.fresh:
            campaign.journal.pictures.require(pending.command.pictures)
            # Its names mean what they meant at that point.
            pending.command = campaign.supplier.made_ready(pending.command, replay.world, GM, campaign.seed)
            pending.command = (
                with_keys_of(story.pending(row).command, pending.command) if row else pending.command
            )
            parts = changes(story.pending(row), pending, replay.world) if row else ()
            yield from _begin_game(story, replay, pending)
        step = replay.settle(pending, choose)
        yield Retelling(row, step, changed and step is not None, parts)
    except WarchestError as error:
        error.args = (f"{'At' if row else 'After'} entry {pending.home}: {error}",)
        raise


def _begin_game(story: Story, replay: Replay, pending: PendingStep) -> Iterator[Retelling]:
    if replay.world.awaits_rules(pending.command.system):
        system = story.journal.systems[pending.command.system]
        adoption = AdoptRules.of(system, story.present.rules(system))
        yield Retelling(None, replay.decide(PendingStep(story.new_id(), pending.home, adoption)))


def _told_unchanged(story: Story, start: World, spread: RetconSpread | None) -> Replay | None:
    """The story as this release tells it with nothing changed, where that could differ from the record."""
    rows = story.reopened
    if story.length_reopened > ALWAYS_RECHECKED and story.journal.store.releases_since(
        min(row.entry for row in rows)
    ) == {RELEASE}:
        return None
    replay = Replay(start)
    for row in rows:
        if spread and row.id not in spread.decided:
            replay.follow(story.journal.read_step(row))
        else:
            replay.settle(story.pending(row), lambda pending: None)
    return replay


def _pairs(story: Story, retellings: Iterable[Retelling], effects_before: EffectsOf) -> Iterator[StepPair]:
    for row, step, changed, _parts in retellings:
        tell = partial(wording.told, story, row, step)
        if row and step and row.game == step.command.system:
            yield StepPair(row.home, row.game, effects_before(row), step.effects, tell, changed)
            continue
        if row:
            yield StepPair(row.home, row.game, effects_before(row), (), tell, changed)
        if step:
            yield StepPair(step.home, step.command.system, (), step.effects, tell, changed)
