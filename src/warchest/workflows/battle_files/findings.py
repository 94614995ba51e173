"""What a battle's files come to: reports, questions and notes for the debrief."""

from dataclasses import dataclass, field

from warchest.battletech.units import Unit
from warchest.workflows.debrief.reports import Answer, EnemyReport, Question, UnitReport

_LONGEST_LABEL = 190


@dataclass
class Findings:
    reports: dict[str, UnitReport] = field(default_factory=dict)
    enemies: dict[str, EnemyReport] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)  # each key is `topic|the id that it is about`
    notes: list[str] = field(default_factory=list)

    def ask(self, topic: str, about: str, text: str, *choices: Answer) -> None:
        self.questions.append(Question(key=f"{topic}|{about}", text=text, choices=choices))


def choice(label: str, unit: Unit, **fields: object) -> Answer:
    return Answer(label=label[:_LONGEST_LABEL], units={unit.id: fields})


def topic_of(question: Question) -> str:
    return question.key.partition("|")[0].split()[0]


def subject_of(question: Question) -> str:
    return question.key.partition("|")[2]
