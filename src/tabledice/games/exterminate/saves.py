"""Checking a loaded state, and bringing older saves up to date."""

from __future__ import annotations

from typing import Any

from tabledice.games.exterminate.actions.deal import newcomer
from tabledice.games.exterminate.rules import Setup, Sheet
from tabledice.games.exterminate.state import MOST_TOKENS, Dalek, State
from tabledice.play import expect, known


def from_version_1(save: dict[str, Any]) -> None:
    """Note what each waiting attack is made with, and keep the readings that the log relies on."""
    immune_to: dict[str, str | None] = {}
    victim, countermanded = "", False
    for entry in (entry for entry in save["log"] if not entry["undone"]):
        for told in entry["events"]:
            if told["type"] == "Attacked":
                victim = told["dalek"]
                immune_to[victim] = told["immune_to"]
        if entry["action"] and entry["action"]["type"] == "CountermandAttack":
            countermanded |= immune_to.pop(victim, None) is not None
    state = save["state"]
    waiting = [(victim, state["threat"]), *((d["name"], d["deferred"]) for d in state["daleks"])]
    for name, threat in waiting:
        if threat:
            threat["immune_to"] = immune_to.get(name)
    for rules in (save["setup"]["house_rules"], state["rules"]):
        rules.update(counter_after_compute=False, countermand_immunity=countermanded)


def check(state: State) -> None:
    Setup(tuple(Sheet(dalek.name, dalek.ratings) for dalek in state.daleks))
    if state.stage == "objectives":
        fresh = [newcomer(state.rules, d.name, d.ratings, known(d.written)) for d in state.daleks]
        untouched = state == State(state.rules, state.setting, tuple(fresh), "", "")
        expect(untouched and state.awaited, "doctor", "there must be one after the deal.")
        return
    expect(state.doctor in state.names, "doctor", "this is not a player.")
    expect(state.first_doctor in state.names, "first_doctor", "this is not a player.")
    active = sorted(name for name in state.names if name != state.doctor)
    fits = sorted(state.order) == active if state.order else not (state.check or state.threat)
    expect(fits, "order", "this must hold every dalek but the Doctor's, once each.")
    for seat, dalek in enumerate(state.daleks):
        _check_dalek(state, dalek, f"daleks[{seat}]")
    done = [d.name for d in state.daleks if d.hand.own.done and d.hand.foreign.done]
    expect(
        done == ([] if state.finisher is None else [state.finisher]),
        "finisher",
        "this must be the dalek that has completed both Objectives.",
    )
    just_refused = state.stage == "story" or not state.refused
    expect(just_refused, "refused", "play has moved on from this attempt.")
    if check := state.check:
        in_combat = check.purpose in ("notice", "first shot")
        expect(in_combat == bool(state.threat), "threat", "this does not fit the check.")
        aimed = check.ability != "exterminate" or check.what not in (state.doctor, state.turn)
        expect(aimed, "check.what", "this dalek cannot be the target.")


def _check_dalek(state: State, dalek: Dalek, field: str) -> None:
    is_doctor = dalek.name == state.doctor
    least = 0 if is_doctor else 1
    most = state.rules.lives
    expect(least <= dalek.lives <= most, f"{field}.lives", f"this must be {least} to {most}.")
    expect(dalek.bonus_tokens <= MOST_TOKENS, f"{field}.bonus_tokens", "no game gives this many.")
    expect(is_doctor or not dalek.deferred, f"{field}.deferred", "only the Doctor's can wait.")
    own, foreign = dalek.hand.own.author, dalek.hand.foreign.author
    expect(own == dalek.name, f"{field}.hand.own.author", "this must be its holder.")
    by_another = foreign != dalek.name and foreign in state.names
    expect(by_another, f"{field}.hand.foreign.author", "this must be another player.")
    expect(dalek.written is None, f"{field}.written", "these have already been dealt.")
