"""Commanders' records, from the rounds that each of them led."""

from collections import Counter
from collections.abc import Iterator

from warchest.base.prose import in_words, listed, times
from warchest.gate import Gate
from warchest.systems.conflict import SYSTEM
from warchest.systems.conflict.state import Battle, Commander, Round, War
from warchest.workflows.records.accounts.model import Account, Action, result_for


def accounts(campaign: Gate, war: str) -> Iterator[Account]:
    seen = campaign.state(SYSTEM).war(war)
    return (_account(seen, commander) for side in seen.sides for commander in seen.commanders_of(side))


def _many(number: int) -> str:
    return in_words(number) if number else "none"


def _led(battle: Battle, commander: Commander) -> list[Round]:
    return [it for it in battle.rounds if it.results and it.stands[commander.side].commander == commander.id]


def _account(war: War, commander: Commander) -> Account:
    side, enemy = commander.side, war.enemy(commander.side).id
    fought = [it for it in war.battles if _led(it, commander) or commander.id in it.feats]
    rounds = [round_ for battle in fought for round_ in _led(battle, commander)]
    has = "" if commander.slain else "has "
    if not fought:
        story = [f"{commander.name} {'never led' if commander.slain else 'has yet to lead'} a round."]
    else:
        won = _many(sum(it.winner == side for it in rounds))
        led = f"{in_words(len(rounds), 'round')} in {in_words(len(fought), 'battle')}"
        story = [f"{commander.name} {has}led {led}, and won {won}."]
    for foe, count in Counter(it.stands[enemy].commander for it in rounds).most_common(1):
        story += [
            f"They {'' if commander.slain else 'have '}faced {war.commanders[foe].name} {times(count)}."
        ]
    story += ["They were slain."] if commander.slain else []
    battles = [_action(war, battle, commander) for battle in fought]
    return Account(commander.name, war.sides[side].name, story, battles, commander.slain)


def _action(war: War, battle: Battle, commander: Commander) -> Action:
    side, enemy, rounds = commander.side, war.enemy(commander.side).id, _led(battle, commander)
    done = []
    if rounds:
        won = sum(it.winner == side for it in rounds)
        done += [f"led {in_words(len(rounds), 'round')}", f"won {_many(won)}"]
    if feats := battle.feats.count(commander.id):
        done.append(f"performed {'a Feat' if feats == 1 else in_words(feats, 'Feat')} of Heroism")
    text = f"{commander.name} {listed(done)}."
    if rounds:
        theirs, own = (sum(it.results[whose].lost for it in rounds) for whose in (enemy, side))
        toll = f"{in_words(theirs, 'Force')}, for the loss of {_many(own)}"
        text += f" That cost the enemy {toll}."
    return Action(battle.title, text, result_for(side, battle.ending.winner) if battle.ending else None)
