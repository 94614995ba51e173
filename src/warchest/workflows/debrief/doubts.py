"""What the reports leave in doubt. Each doubt is a question that the GM answers before the books close."""

from collections.abc import Iterator

from warchest.base.exact import counted
from warchest.workflows.debrief.merging import SAME_KILL, MergedReports, same_kill_key
from warchest.workflows.debrief.reports import Answer, Question


def doubts(merge: MergedReports) -> list[Question]:
    """Answered or not. A key holds the numbers that were asked about, so other numbers are asked afresh."""
    kills = list(_kills_counted_twice(merge))
    if all(question.key in merge.sheet.answers for question in kills):
        kills += _more_kills_than_victims(merge)
    # Rivals must both agree to a summary that warns of these, which is asking enough.
    return kills if merge.has_rivals else [*kills, *_closing_early(merge)]


def _asking(key: str, text: str, *answers: str) -> Question:
    return Question.model_construct(key=key, text=text, choices=tuple(Answer(label=it) for it in answers))


def _kills_counted_twice(merge: MergedReports) -> Iterator[Question]:
    """A player who could not name the victim has counted it, and the GM or a file has since named it."""
    for unit, enemy in merge.perhaps_counted:
        name, count = merge.force.unit(unit).name, counted(merge.reports[unit].kills, "kill")
        text = f"{name} has counted {count}, and is also named as disabling the {enemy.name}."
        yield _asking(same_kill_key(unit, enemy), text, SAME_KILL, "That is one more")


def _more_kills_than_victims(merge: MergedReports) -> Iterator[Question]:
    enemies = merge.sheet.enemies
    kills = sum(outcome.kills for outcome in merge.outcomes().values())
    # One that escaped and is claimed is settled on its own row.
    victims = sum(
        merge.counts_as_a_kill(it) and (it.fate != "escaped" or bool(merge.killer(it))) for it in enemies
    )
    if enemies and kills > victims:
        text = (
            f"The reports come to {counted(kills, 'kill')}, but the enemy's list can account for"
            f" {victims or 'none'}. Put the reports right, or say that there were others."
        )
        yield _asking(f"kills {kills} of {victims}", text, "There were other victims")


def _closing_early(merge: MergedReports) -> Iterator[Question]:
    track, sheet, number = merge.track, merge.sheet, merge.sortie.battles + 1
    if merge.finishes and number < track.battles:
        text = f"{track.name} has {track.battles} battles, and this would end it after battle {number}."
        yield _asking("ends early", text, "End it here")
    is_blank = not (merge.reports or sheet.victory or any(it.fate for it in sheet.enemies))
    if is_blank and 1 < number <= track.battles:
        text = f"No unit has reported on battle {number}, and it has no result. Has it been fought?"
        yield _asking("fought", text, "It has been fought")
