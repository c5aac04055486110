"""The questions of best play, each with a dynamic program written for it alone."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product


@cache
def _hands(dice, faces=(1, 2, 3, 4, 5, 6)):
    """Each throw in rising order, with its chance."""
    ways = Counter([tuple(sorted(throw)) for throw in product(faces, repeat=dice)])
    return [(hand, Fraction(n, 6**dice)) for hand, n in ways.items()]


def best_of_rerolls(rerolls):
    mean = Fraction(21, 6)
    while rerolls:
        mean, rerolls = Fraction(sum([max(mean, pips) for pips in range(1, 7)]), 6), rerolls - 1
    return mean


def bonus_dice(checks, bonuses):
    later = [Fraction(0)] * (bonuses + 1)
    for _ in range(checks):
        now = []
        for spare, saving in enumerate(later):
            total = 0
            for natural in range(1, 21):
                best = saving + (natural >= 10)
                if spare:
                    best = max(best, later[spare - 1] + Fraction(min(natural - 1, 8), 8))
                total += best
            now.append(total / 20)
        later = now
    return later[bonuses]


def willpower(tests, points):
    @cache
    def chance(to_come, spare):
        if to_come == 0:
            return Fraction(1)
        total = 0
        for difficulty in (4, 5):
            boosts = range(min(difficulty, spare + 1))
            total += max(
                [Fraction(7 - difficulty + n, 6) * chance(to_come - 1, spare - n) for n in boosts]
            )
        return total / 2

    return chance(tests, points)


def full_house(throws):
    @cache
    def before(aside, rerolls):
        rest = _hands(5 - len(aside))
        return sum([p * after(tuple(sorted(aside + thrown)), rerolls) for thrown, p in rest])

    @cache
    def after(hand, rerolls):
        if rerolls == 0:
            return set(Counter(hand).values()) == {2, 3}
        keeps = {keep for size in range(6) for keep in combinations(hand, size)}
        return max([before(keep, rerolls - 1) for keep in keeps])

    return before((), throws - 1)


def threes(dice):
    means = [0]
    for in_hand in range(1, dice + 1):
        mean = 0
        for rising, p in _hands(in_hand, (0, 1, 2, 4, 5, 6)):
            mean += p * min([sum(rising[:n]) + means[-n] for n in range(1, in_hand + 1)])
        means.append(mean)
    return means[dice]


def shut_the_box(tiles):
    @cache
    def chance(standing):
        if not standing:
            return Fraction(1)
        by_throw = {}
        for size in (1, 2, 3, 4):
            for move in combinations(standing, size):
                if 1 < (thrown := sum(move)) < 13:
                    rest = chance(tuple([tile for tile in standing if tile not in move]))
                    by_throw[thrown] = max(rest, by_throw.get(thrown, 0))
        return sum([Fraction(min(n - 1, 13 - n), 36) * p for n, p in by_throw.items()])

    return chance(tuple(range(1, tiles + 1)))


def draw_or_stop(highest):
    numbers = frozenset(range(1, highest + 1))
    cards = sum(numbers)

    @cache
    def mean(hand):
        stock = cards - len(hand)
        drawing = sum([Fraction(n, stock) * mean(hand | {n}) for n in numbers - hand])
        return max(drawing, sum(hand))

    return mean(frozenset())


def best_defence(invaders, holders):
    @cache
    def top_two(dice):
        chances = Counter()
        for hand, p in _hands(dice):
            chances[hand[-2:]] += p
        return list(chances.items())

    @cache
    def casualties(theirs, dice):
        chances = Counter()
        for ours, p in _hands(dice):
            pairs = list(zip(reversed(theirs), reversed(ours), strict=False))
            killed = sum([high > held for high, held in pairs])
            chances[len(pairs) - killed, killed] += p
        return list(chances.items())

    @cache
    def chance(attack, defence):
        if attack == 0 or defence == 0:
            return Fraction(defence == 0)
        total = 0
        for theirs, p in top_two(min(3, attack)):
            answers = [casualties(theirs, dice) for dice in [1, 2][:defence]]
            total += p * min(
                [sum([q * chance(attack - a, defence - b) for (a, b), q in on]) for on in answers]
            )
        return total

    return chance(invaders, holders)


def pig_alone(goal):
    """Policy iteration for each score, from the highest down."""
    turns = [Fraction(0)] * goal

    def improved(score, estimate):
        # For each stake, the turns to come unless this one is lost, and the chance of that.
        safe, risk = [Fraction(0)] * (goal + 6), [Fraction(0)] * (goal + 6)
        for stake in range(goal - score - 1, -1, -1):
            after = slice(stake + 2, stake + 7)
            safe[stake], risk[stake] = sum(safe[after]) / 6, (sum(risk[after]) + 1) / 6
            holding = turns[score + stake]
            if stake and (estimate is None or holding < safe[stake] + risk[stake] * estimate):
                safe[stake], risk[stake] = holding, Fraction(0)
        return (safe[0] + 1) / (1 - risk[0])

    for score in range(goal - 1, -1, -1):
        estimate = None
        while (better := improved(score, estimate)) != estimate:
            estimate = better
        turns[score] = estimate
    return turns[0]


def pig_for_two(goal):
    """Value iteration on each pair of scores, which needs only itself and higher pairs."""
    wins = [[0.5] * goal for _ in range(goal)]

    def sweep(score, rival):
        replies = wins[rival]
        bust = 1 - replies[score]
        by_stake = [1.0] * (goal - score + 6)
        for stake in range(goal - score - 1, -1, -1):
            rolling = (bust + sum(by_stake[stake + 2 : stake + 7])) / 6
            by_stake[stake] = max(rolling, 1 - replies[score + stake]) if stake else rolling
        moved = abs(by_stake[0] - wins[score][rival])
        wins[score][rival] = by_stake[0]
        return moved

    for high in range(goal - 1, -1, -1):
        for low in range(high, -1, -1):
            while max(sweep(high, low), sweep(low, high)) > 1e-13:
                pass
    return wins[0][0]
