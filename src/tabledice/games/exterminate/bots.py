"""Strategies that differ in how they use their tokens, in a story made up from stated chances."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from tabledice.games.exterminate.actions import (
    Attack,
    Attempt,
    CallCheck,
    Complete,
    Countermand,
    CountermandCheck,
    Declare,
    HoldFire,
    Recharge,
    RerollDifficulty,
    RollDifficulty,
    RollInitiative,
    ShootFirst,
)
from tabledice.games.exterminate.advice import CHECKS_PER_OBJECTIVE, advise, pass_chance
from tabledice.games.exterminate.rules import ABILITIES, MOST_DAMAGE_DICE, OWN_REWARD
from tabledice.games.exterminate.state import Check, State
from tabledice.play import Action, Assumption, Turn

ASSUMPTIONS = (
    Assumption(
        "checks_per_objective",
        CHECKS_PER_OBJECTIVE,
        "checks of its own choosing that a dalek must pass to meet an Objective",
        low=1,
        high=100,
        whole=True,
    ),
    Assumption("best_ability", 0.5, "chance that a dalek can use its best ability, not any one"),
    Assumption("attack", 0.1, "chance that the Doctor answers an attempt with an attack"),
    Assumption("weak_spot", 0.25, "failing that, chance of a check of the worst ability instead"),
    Assumption("sneak_attack", 0.3, "chance that an attack is a sneak attack"),
    Assumption("damage_dice", 3, "Damage Dice in an attack", high=MOST_DAMAGE_DICE, whole=True),
    Assumption("countermand", 0.75, "chance that a cunning dalek's countermand is thought fair"),
)

Move = Action[State] | None


_WORTH_A_TOKEN = Fraction(1, 10)
_RISKY = Fraction(4, 5)


def cunning(turn: Turn[State]) -> Move:
    """Keeps its Story Tokens for where they change the odds most, and takes advice on spending."""
    state = turn.view
    if state.stage != "roll" or state.check is None:
        return steady(turn)
    if use := _story_token(turn, state.check):
        return use
    advice = advise(state, turn.player)
    return advice.action if advice else None


def steady(turn: Turn[State]) -> Move:
    """Buys a die when it is likelier to fail than to pass, and finishes only to win."""
    return _play(turn, lambda chances: int(chances(0) < Fraction(1, 2)))


def hoarder(turn: Turn[State]) -> Move:
    """Never spends a Bonus Token."""
    return _play(turn, lambda chances: 0)


def spender(turn: Turn[State]) -> Move:
    """Buys dice until it passes nine times in ten, or runs out of Bonus Tokens."""

    def enough(chances: Callable[[int], Fraction]) -> int:
        held = turn.view.dalek(turn.player).bonus_tokens
        return next((spend for spend in range(held) if chances(spend) >= Fraction(9, 10)), held)

    return _play(turn, enough)


def hasty(turn: Turn[State]) -> Move:
    """Plays as `steady` does, but ends the game as soon as it can, even from behind."""
    return _completion(turn, patient=False) or steady(turn)


def aimless(turn: Turn[State]) -> Move:
    """Plays at random but, unlike `random`, completes only an Objective that it has earned."""
    if _has_earned_an_objective(turn):
        return turn.choose(turn.actions)
    moves = [action for action in turn.actions if not isinstance(action, Complete)]
    return turn.choose(moves) if moves else None


BOTS = {
    "cunning": cunning,
    "steady": steady,
    "hoarder": hoarder,
    "spender": spender,
    "hasty": hasty,
    "aimless": aimless,
}


def _play(turn: Turn[State], buy: Callable[[Callable[[int], Fraction]], int]) -> Move:
    """One move. `buy` says how many tokens to spend, given the chance of a pass for each number."""
    state, check = turn.view, turn.view.check
    if state.stage == "objectives":
        return turn.actions[0]
    if check and _should_reroll(turn, check):
        return RerollDifficulty()
    if turn.player == state.doctor:
        return _as_doctor(turn)
    if completion := _completion(turn, patient=True):
        return completion
    if turn.player != state.awaited:
        return None
    dalek = state.dalek(turn.player)
    if check:
        wanted = buy(lambda spend: pass_chance(state.dice_for(check, spend), check.difficulty))
        return Attempt(min(wanted, dalek.bonus_tokens) if check.willing else 0)
    if state.threat:
        in_danger = state.threat.dice > 0 and dalek.lives == 1
        return ShootFirst() if in_danger or dalek.ratings.exterminate > 1 else HoldFire()
    if dalek.lives == 1 and dalek.ratings.operate > 2 and turn.options(Recharge):
        return Recharge()
    if turn.chance(turn.assumptions["best_ability"]):
        return Declare(max(ABILITIES, key=dalek.ratings.__getitem__))
    return Declare(turn.choose(ABILITIES))


def _as_doctor(turn: Turn[State]) -> Move:
    state, assumed = turn.view, turn.assumptions
    if state.stage == "initiative":
        return RollInitiative()
    if state.stage != "ruling":
        return None
    if state.threat is None and turn.chance(assumed["attack"]):
        return Attack(dice=int(assumed["damage_dice"]), sneak=turn.chance(assumed["sneak_attack"]))
    if state.threat is None and turn.chance(assumed["weak_spot"]):
        return CallCheck(min(ABILITIES, key=state.dalek(state.turn).ratings.__getitem__))
    return RollDifficulty()


def _completion(turn: Turn[State], *, patient: bool) -> Complete | None:
    """The drawn Objective goes first, because the kept one is the surer way to end in the lead."""
    state = turn.view
    dalek = state.dalek(turn.player)
    if not _has_earned_an_objective(turn) or not turn.options(Complete):
        return None
    if not dalek.hand.foreign.done:
        return Complete("foreign")
    final = dalek.bonus_tokens + OWN_REWARD * state.rules.pay_last_objective
    wins = all(final > rival.bonus_tokens for rival in state.daleks if rival is not dalek)
    return Complete("own") if wins or not patient else None


def _has_earned_an_objective(turn: Turn[State]) -> bool:
    return turn.view.dalek(turn.player).progress >= turn.assumptions["checks_per_objective"]


def _story_token(turn: Turn[State], check: Check) -> Move:
    """A dalek helps its own check. The Doctor, who comes back on a failure, hinders it."""
    state = turn.view
    if not (check.willing and turn.player in (state.turn, state.doctor)):
        return None
    dice, is_own = state.dice_for(check), turn.player == state.turn
    chance = pass_chance(dice, check.difficulty)
    may_argue = (
        is_own
        and state.dalek(turn.player).story_tokens
        and turn.chance(turn.assumptions["countermand"])
    )
    if may_argue and chance < _RISKY and check.purpose in ("called", "notice"):
        return Countermand(call_off=True)
    change = pass_chance(dice, None) - chance
    if (change if is_own else -change) > _WORTH_A_TOKEN and turn.options(RerollDifficulty):
        return RerollDifficulty()
    if may_argue and pass_chance(dice + 1, check.difficulty) - chance > _WORTH_A_TOKEN:
        return CountermandCheck(bonus_dice=check.bonus_dice + 1)
    return None


def _should_reroll(turn: Turn[State], check: Check) -> bool:
    """A dalek rerolls its own 5 or 6, and the Doctor a 1 or 2."""
    state = turn.view
    if turn.player == state.doctor:
        unwelcome = check.difficulty in (1, 2)
    else:
        unwelcome = turn.player == state.turn and check.difficulty in (5, 6)
    return unwelcome and check.willing and bool(turn.options(RerollDifficulty))
