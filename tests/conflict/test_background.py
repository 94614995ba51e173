import threading

from warchest.analysis.conflict import background
from warchest.analysis.conflict.calculator import Question
from warchest.systems.conflict import SYSTEM


def test_a_solve_waits_its_turn_until_another_is_forgotten(monkeypatch):
    go_on = threading.Event()

    def held(matchup, forces, progress):
        go_on.wait(60)
        progress(1)
        return forces

    monkeypatch.setattr(background, "best_play", held)
    monkeypatch.setattr(background, "WAIT_SECONDS", 0)
    monkeypatch.setattr(background, "FORGOTTEN_SECONDS", 1000)
    solves, matchup = background.Solves(), Question(skill=(1, 1), forces=(1, 1)).matchup(SYSTEM.load_pack())

    def ask(forces):
        return solves.ask(
            matchup, (forces, forces), "me", lambda: None, lambda work, progress: work(progress)
        )

    try:
        first, second = ask(1), ask(2)
        assert ask(2) is second
        assert ask(3) is not ask(3)  # turned away both times
        monkeypatch.setattr(background, "FORGOTTEN_SECONDS", -1)
        third = ask(3)
    finally:
        go_on.set()
    assert all(solve.ended.wait(60) for solve in (first, second, third))
    assert [solve.play for solve in (first, second, third)] == [None, (2, 2), (3, 3)]
