"""A league under contract: its standings, its one contract and calendar, and its latecomers."""

from warchest.base.exact import counted
from warchest.journal import Decision, Line
from warchest.systems.chaos import calendars
from warchest.systems.chaos.contracts.company import Tour, TrackResult, company_of, tour_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, TourChanged
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.contracts.standing import rating
from warchest.systems.chaos.editions import Measured, NextStep, Ranking, Side
from warchest.systems.chaos.fixtures import is_yet_to_play, round_track
from warchest.systems.chaos.state import Chaos, Force


def ranking(force: Force, rules: ContractRules) -> Ranking:
    company, rated = company_of(force), rating(force, rules)
    score = force.sp - company.debt if rules.league.rank_by == "sp" else rated
    return Ranking(score=score, rating=rated, reputation=company.reputation)


def measured(rules: ContractRules) -> Measured:
    by_sp = rules.league.rank_by == "sp"
    what = "their SP less any debt" if by_sp else "their Mercenary Rating"
    how = rules.marked("league.rank_by", f"Forces are ranked by {what}, then Reputation, then name")
    return Measured("SP" if by_sp else "Rating", f"{how}.", has_reputation=True)


def side_of(force: Force, rules: ContractRules) -> Side | None:
    """Forces with no contract have nobody to oppose, so each of them fights the GM."""
    if not rules.league.opposing_contracts:
        return None
    if (tour := company_of(force).tour) is None:
        return Side("", opposes=False)
    is_second = bool(tour.contract.primary_type)
    return Side(tour.contract.opposes if is_second else tour.id, opposes=is_second)


def contract_of(state: Chaos) -> Contract | None:
    """The league's, while it is on offer and has not run its course."""
    offer = state.offers.get(state.league.contract)
    return offer if isinstance(offer, Contract) and state.league.contract_month <= offer.months else None


def is_the_leagues(id_: str, contract: Contract, state: Chaos) -> bool:
    """Its own contract, or either half of a pair with it."""
    own = state.offers.get(state.league.contract)
    return isinstance(own, Contract) and (
        state.league.contract in (id_, contract.opposes) or own.opposes == id_
    )


def serves_the_league(tour: Tour | None, state: Chaos) -> bool:
    return tour is not None and is_the_leagues(tour.id, tour.contract, state)


def month_of(tour: Tour) -> int:
    """As `League.contract_month` counts."""
    return tour.month - tour.travel_left


def keeps_the_calendar(state: Chaos) -> bool:
    return bool(state.league.month or state.league.contract)


def months_behind(force: Force, state: Chaos) -> int:
    """Below 0 for a force that has gone ahead of the league."""
    month = company_of(force).month
    return state.league.months_due.get(force.id, month) - month


def tracks_at_the_end(force: Force) -> int:
    """Those that it has left in its contract's last month, which keep it from beginning another."""
    tour = company_of(force).tour
    return tour.tracks_left if tour and tour.is_last_month else 0


def has_to_sign(force: Force, state: Chaos) -> Contract | None:
    """The league's contract, if the force is free to sign it or soon will be, and has not served it out."""
    contract, company = contract_of(state), company_of(force)
    if (
        contract is None
        or serves_the_league(company.tour, state)
        or (company.tour and not company.tour.is_last_month)
    ):
        return None
    is_done = serves_the_league(company.last_tour, state) and state.league.contract_month == contract.months
    return None if is_done else contract


def hindrance(state: Chaos, force: Force, rules: ContractRules) -> NextStep | None:
    tour = company_of(force).tour
    if contract := has_to_sign(force, state):
        if tour:
            text = f"{force.name} has still to end {tour.contract.name} and sign {contract.name}."
            return NextStep("end-contract", text)
        return NextStep("sign", f"{force.name} has still to negotiate its terms and sign {contract.name}.")
    if (behind := months_behind(force, state)) > 0 and not tracks_at_the_end(force):
        return NextStep("month", f"{force.name} is {counted(behind, 'month')} behind the league.")
    if tour and not tour.month:
        if keeps_the_calendar(state) and tour.travel_left:
            until = f"can play once {tour.travel_left + 1} more months have begun"
            return NextStep("league", f"{force.name} is travelling to {tour.contract.name}, and {until}.")
        if keeps_the_calendar(state):
            return NextStep("league", f"{force.name} has signed, and waits for the league's next month.")
        return NextStep("month", f"{force.name} has not reached the first month of {tour.contract.name}.")
    return None


def next_step(state: Chaos, force: Force, rules: ContractRules, usual: NextStep) -> NextStep:
    """`usual` is what the force would do next outside a league."""
    if usual.action not in ("sign", "month", "choose-track") or not (
        keeps_the_calendar(state) or state.league.rounds
    ):
        return usual
    if hindered := hindrance(state, force, rules):
        return hindered
    if is_yet_to_play(state, force) and company_of(force).tour:
        return NextStep("league", f"Play your game in round {len(state.league.rounds)} of the league.")
    if usual.action == "month" and keeps_the_calendar(state):
        return NextStep("league", "Wait for the league's next round, or its next month.")
    return usual


def is_set_by_the_round(force: Force, track: str, state: Chaos) -> bool:
    """A round is the GM's word that a track may be played, whatever the force's own schedule says."""
    return is_yet_to_play(state, force) and round_track(state) in ("", track)


def require_its_month(force: Force, ref: ContractRef) -> None:
    if keeps_the_calendar(ref.state) and months_behind(force, ref.state) <= 0:
        cause = f"{force.name} plays in a league, whose months begin for everyone together."
        ref.refuse_a_player("The league's calendar", cause, "The organiser begins the next one.")


def require_its_contract(id_: str, offer: Contract, ref: ContractRef) -> None:
    if (own := contract_of(ref.state)) and not is_the_leagues(id_, offer, ref.state):
        ref.refuse_a_player(
            "The league's contract", f"Everyone in the league serves on {own.name}.", field="contract"
        )


def sit_out_months_behind(force: Force, state: Chaos) -> Decision:
    for _ in range(months_behind(force, state)):
        yield CompanyChanged(force=force.id, month=company_of(force).month + 1)
        yield from calendars.see_out_the_month(force)


def catch_up(force: Force, ref: ContractRef) -> Decision:
    """Whoever signs late joins in the league's month. What it missed counts for nothing [ruling]."""
    tour, month = tour_of(force), ref.state.league.contract_month
    if not (contract_of(ref.state) and serves_the_league(tour, ref.state)):
        return
    yield from sit_out_months_behind(force, ref.state)  # or making them up would take it past the others
    if month <= month_of(tour):
        return
    missed = sum(map(int, tour.schedule[: max(month - 1, 0)]))
    results: list[TrackResult] = ["cancelled"] * missed
    where = f"in month {month} of {tour.contract.months}" if month > 0 else "on its way there"
    working = ["Nothing is paid or charged for the months that have begun"]
    working += [f"It is let off the {counted(missed, 'track')} that it missed"] if missed else []
    yield Line(text=f"{force.name} joins the league {where} [ruling]", working=tuple(working))
    yield TourChanged(force=force.id, month=max(month, 0), travel_left=max(-month, 0), results=tuple(results))


def welcome(force: Force, ref: ContractRef) -> Decision:
    """A month is missed once it is over."""
    missed = max(ref.state.league.month - 1, 0)
    if steps := missed * ref.rules.league.latecomer_steps:
        text = f"It missed {counted(missed, 'month')}, so it has {counted(steps, 'more free skill step')}"
        yield Line(text=ref.rules.marked("league.latecomer_steps", text))
        yield CompanyChanged(force=force.id, latecomer_steps=steps)
