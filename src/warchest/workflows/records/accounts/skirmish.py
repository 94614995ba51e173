"""Troopers' records. One with the same name and side in several skirmishes is the same trooper."""

from collections import defaultdict
from collections.abc import Iterator

from warchest.base.names import folded
from warchest.base.prose import in_words, listed, times
from warchest.gate import Gate
from warchest.journal import Viewer
from warchest.systems.skirmish import SYSTEM
from warchest.systems.skirmish.effects import Wounded
from warchest.systems.skirmish.state import Figure, Skirmish
from warchest.workflows.records.accounts.model import Account, Action, result_for

_DOWN = {"out": "was put out of action", "unconscious": "was knocked unconscious"}


def accounts(campaign: Gate, skirmish: str) -> Iterator[Account]:
    state, hits = campaign.state(SYSTEM), _hits(campaign)
    careers: dict[tuple[str, str], list[Action]] = defaultdict(list)
    for each in state.skirmishes.values():
        for figure in each.figures.values() if each.turn else ():
            careers[_who(figure)].append(_action(figure, each, hits[each.id], campaign.viewer))
    chosen = state.skirmish(skirmish)
    for figure in sorted(chosen.figures.values(), key=lambda it: chosen.sides.index(it.side)):
        actions = careers[_who(figure)]
        yield Account(figure.name, figure.side, _story(figure, actions), actions, figure.status == "out")


def _who(figure: Figure) -> tuple[str, str]:
    return folded(figure.name), folded(figure.side)


def _hits(campaign: Gate) -> dict[str, list[Wounded]]:
    journal, hits = campaign.journal, defaultdict(list)
    for row in reversed(list(journal.live_rows_holding(Wounded.kind))):
        for effect in journal.codec.effects(row.effects):
            if isinstance(effect, Wounded):
                hits[effect.skirmish].append(effect)
    return hits


def _seen(id_: str, hit: Wounded, skirmish: Skirmish, viewer: Viewer) -> Figure | None:
    """What a trooper did or suffered while hidden stays their side's secret until the skirmish is over."""
    figure = skirmish.figures.get(id_)
    if figure and id_ in hit.hidden and skirmish.phase != "over":
        return figure if viewer.runs(*skirmish.players_of(figure.side)) else None
    return figure


def _action(figure: Figure, skirmish: Skirmish, hits: list[Wounded], viewer: Viewer) -> Action:
    last_hits = {hit.figure: hit for hit in hits}
    own = [hit for hit in hits if hit.by == figure.id != hit.figure and _seen(hit.by, hit, skirmish, viewer)]
    struck = [(hit, it) for hit in own if (it := _seen(hit.figure, hit, skirmish, viewer))]
    victims = [it.name for hit, it in struck if it.status in _DOWN and last_hits[it.id] is hit]
    hurt = [name for name in dict.fromkeys(it.name for _hit, it in struck) if name not in victims]
    done = [f"{verb} {listed(names)}" for verb, names in (("put down", victims), ("wounded", hurt)) if names]
    taken = [hit for hit in hits if hit.figure == figure.id and _seen(figure.id, hit, skirmish, viewer)]
    if figure.status in _DOWN:
        done.append(_DOWN[figure.status] + _at_whose_hands(last_hits.get(figure.id), skirmish, viewer))
    elif taken or figure.damage:
        done.append(f"was wounded {times(len(taken))}" if taken else "was wounded")
    if figure.status == "withdrawn":
        done.append("left the field")
    is_over = skirmish.phase == "over"
    text = f"{figure.name} {listed(done) or ('came through unhurt' if is_over else 'is unhurt so far')}."
    return Action(
        skirmish.name, text, result_for(figure.side, skirmish.winner) if is_over else None, tuple(victims)
    )


def _at_whose_hands(hit: Wounded | None, skirmish: Skirmish, viewer: Viewer) -> str:
    if not (hit and hit.by):
        return ""
    if hit.by == hit.figure:
        return " by their own grenade"
    by = _seen(hit.by, hit, skirmish, viewer)
    return f" by {by.name if by else 'someone unseen'}"


def _story(figure: Figure, actions: list[Action]) -> list[str]:
    if not actions:
        return [f"{figure.name} has yet to see action."]
    done = [f"fought in {in_words(len(actions), 'skirmish', 'skirmishes')}"]
    if victims := sum(len(it.victims) for it in actions):
        done.append(f"put down {in_words(victims, 'trooper')}")
    return [f"{figure.name} has {listed(done)}."]
