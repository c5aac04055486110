"""What follows from the dice: tokens, damage, regeneration and the next turn."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve

from tabledice import Mechanic, constant
from tabledice.games.exterminate import events
from tabledice.games.exterminate.mechanics import DIFFICULTY, CodeCheck, damage
from tabledice.games.exterminate.state import (
    Check,
    State,
    Threat,
    Twist,
    turned_to,
    with_dalek,
    with_target,
)
from tabledice.play import Event, Step, thrown_by

Outcome = Mechanic[Step[State]]


def after(step: Step[State], state: State, *told: Event) -> Step[State]:
    """`step`, carried on to a later state."""
    return Step(state, step.events + told)


def with_terms(step: Step[State], check: Check) -> Step[State]:
    """Put a check that has its Difficulty on the table."""
    state = step.state
    told = events.TermsSet(state.turn, check, state.dice_for(check))
    return after(step, evolve(state, check=check), told)


def roll_difficulty(step: Step[State], check: Check) -> Outcome:
    difficulty = thrown_by(step.state.doctor, DIFFICULTY)
    return difficulty.map(lambda face: with_terms(step, evolve(check, difficulty=face)))


def with_order(step: Step[State], initiative: tuple[str, ...]) -> Step[State]:
    """Start the active daleks off, by `initiative` or from the Doctor's left."""
    state = step.state
    if state.rules.turn_order == "round the table":
        seat = state.names.index(state.doctor)
        initiative = state.names[seat + 1 :] + state.names[:seat]
    return after(step, evolve(state, order=initiative), events.Ordered(initiative))


def settle_check(state: State, check: Check, spent: int, rolled: CodeCheck) -> Outcome:
    """All that comes of the roll of the dalek whose turn it is."""
    dalek = state.dalek(state.turn)
    passed = rolled.passed and check.willing
    told: list[Event] = [events.Checked(dalek.name, spent, passed)]
    if rolled.bonus_tokens or rolled.story_tokens:
        told.append(events.Earned(dalek.name, rolled.bonus_tokens, rolled.story_tokens))
    state = with_dalek(
        state,
        dalek.name,
        bonus_tokens=dalek.tokens_after(rolled.bonus_tokens - spent),
        story_tokens=dalek.story_tokens + rolled.story_tokens,
        progress=dalek.progress + (passed and check.is_own_task),
    )
    twist = _twist_after(state, check)
    state = evolve(
        state, check=None, twist=twist, checks=state.checks + 1, spent=state.spent + spent
    )
    return (_passed if passed else _failed)(Step(state, told), check)


def suffer(step: Step[State], threat: Threat) -> Outcome:
    """Roll an attack on the dalek whose turn it is, which ends the turn."""
    step = after(step, evolve(step.state, threat=None))
    return _roll_damage(step, step.state.turn, threat, _next_turn)


def _twist_after(state: State, check: Check) -> Twist | None:
    """An event outlasts one Compute check, which may be needed to recognise it, and no other."""
    twist = state.twist
    lasts = state.rules.counter_after_compute and check.ability == "compute"
    return evolve(twist, checked=True) if lasts and twist and not twist.checked else None


def _passed(step: Step[State], check: Check) -> Outcome:
    state = step.state
    name = state.turn
    if check.purpose == "notice":
        return constant(step)
    if check.purpose == "recharge":
        lives = state.dalek(name).lives + 1
        step = after(step, with_dalek(state, name, lives=lives), events.Recharged(name, lives))
    if check.ability != "exterminate":
        return _next_turn(step)
    if check.what in state.names:
        return _wound(step, check.what, name, _next_turn, 1)
    left = state.lives_of(check.what) - 1
    state = with_target(state, check.what, left)
    step = after(step, state, events.TargetHit(name, check.what, left))
    if state.threat is None:
        return _next_turn(step)
    return suffer(step, state.threat) if left else _next_turn(_dropped(step, state.threat))


def _failed(step: Step[State], check: Check) -> Outcome:
    state = step.state
    name, threat = state.turn, state.threat
    if threat is None:
        return _regenerate(name, step)
    fate = "defer" if check.purpose == "notice" else state.rules.missed_shot
    if fate == "resolve":
        return _roll_damage(step, name, threat, partial(_regenerate, name))
    if fate == "cancel":
        return _regenerate(name, _dropped(step, threat))
    deferred = events.AttackDeferred(name, threat.attacker)
    return _regenerate(name, after(step, with_dalek(state, name, deferred=threat), deferred))


def _dropped(step: Step[State], threat: Threat) -> Step[State]:
    return after(step, evolve(step.state, threat=None), events.AttackDropped(threat.attacker))


def _next_turn(step: Step[State]) -> Outcome:
    state = step.state
    if len(state.order) == 1:
        return constant(step)
    return constant(after(step, turned_to(state, state.order[1]), events.TurnedTo(state.order[1])))


def _roll_damage(
    step: Step[State], name: str, threat: Threat, otherwise: Callable[[Step[State]], Outcome]
) -> Outcome:
    hits = thrown_by(step.state.doctor, damage(threat.dice))
    return hits.then(partial(_wound, step, name, threat.attacker, otherwise))


def _wound(
    step: Step[State],
    name: str,
    attacker: str,
    otherwise: Callable[[Step[State]], Outcome],
    hits: int,
) -> Outcome:
    """Take Lives from a dalek. It shuts down, or play goes on with `otherwise`."""
    state = step.state
    had = state.dalek(name).lives
    lost = min(hits, had)
    told = events.Damaged(name, attacker, lost, had - lost)
    step = after(step, with_dalek(state, name, lives=had - lost), told)
    if lost == had or (lost and state.rules.any_hit_shuts_down):
        return _regenerate(name, step)
    return otherwise(step)


def _regenerate(doctor: str, step: Step[State]) -> Outcome:
    """Change Doctors. A deferred attack may change them back, but each is rolled only once."""
    state = step.state
    back = state.dalek(state.doctor)
    lives = 1 if state.rules.always_return_with_one_life else max(back.lives, 1)
    state = evolve(
        with_dalek(state, back.name, lives=lives, deferred=None),
        doctor=doctor,
        order=(),
        threat=None,
        regenerations=state.regenerations + 1,
    )
    step = after(step, state, events.Regenerated(doctor), events.Returned(back.name, lives))
    if back.deferred is None:
        return _resume(step)
    return _roll_damage(step, back.name, back.deferred, _resume)


def _resume(step: Step[State]) -> Outcome:
    """Wait for Initiative, unless it could make no difference."""
    state = step.state
    active = tuple(name for name in state.names if name != state.doctor)
    # Rolling it here would multiply the outcomes of every preview by the orders of play.
    waits = state.rules.turn_order == "initiative" and len(active) > 1
    return constant(step if waits else with_order(step, active))
