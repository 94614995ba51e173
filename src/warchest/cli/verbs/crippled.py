"""The crippling checklist, for a paper game."""

from warchest.battletech.crippling import Damage, judge, worst_fatal
from warchest.battletech.designs import worse
from warchest.cli import output
from warchest.cli.model_flags import from_flags, parameters_of, with_signature
from warchest.cli.options import READING, Pack, Reading
from warchest.systems.chaos import SYSTEM


@with_signature(parameters_of(Damage))
def crippled(
    *,
    rules: Pack = "",
    options: Reading = READING,
    **sheet: object,
) -> None:
    """Go through the crippling checklist for what a record sheet shows."""
    damage = from_flags(Damage, {name: value for name, value in sheet.items() if value is not None})
    pack = options.rules(SYSTEM, rules)
    verdict = judge(damage, pack.crippling)
    fatal = worst_fatal(damage, pack.crippling)
    is_a_wreck = fatal is not None and worse(fatal.grade, "crippled")
    findings = {
        f"Its grade is {fatal.grade}: {fatal.condition}." if fatal else "": is_a_wreck,
        "It is crippled." if verdict.crippled else "It is not crippled.": not is_a_wreck,
        "It must withdraw where the track uses forced withdrawal.": verdict.withdraws,
        "Its Point fights on for now.": verdict.crippled and not verdict.withdraws,
        "Weaponless and immobile, it counts as destroyed; its pilot may eject.": verdict.counts_as_destroyed,
        "Immobilised, it shuts down and is normally abandoned.": verdict.abandoned,
        "Its grade is crippled, or worse.": verdict.grade_is_crippled and not is_a_wreck,
        "Pilot hits and empty ammunition do not raise its grade [ruling].": verdict.crippled
        and not verdict.grade_is_crippled,
    }
    data = verdict._asdict() | {
        "crippled": verdict.crippled,
        "grade": fatal.grade if fatal and is_a_wreck else "crippled" if verdict.grade_is_crippled else None,
        "checks": [{"condition": check.condition, "met": check.met} for check in verdict.checks],
    }
    ticks = (f"[{'x' if check.met else ' '}] {check.condition}" for check in verdict.checks)
    output.reply(
        options.json,
        data,
        *ticks,
        *(output.text(finding, "bold") for finding, holds in findings.items() if holds),
    )
