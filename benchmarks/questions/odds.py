"""The questions of odds in tabledice, written straight from the rules with no thought of speed."""

from __future__ import annotations

from itertools import combinations

import tabledice as td
from benchmarks.questions import ABILITY, DIFFICULTY, PROFICIENCY
from tabledice import at_least, at_most, d6, d8, d10, d12, d20, pool, readings
from tabledice.readings import any_die, count, highest


def chances(odds):
    return odds.items()


@td.mechanic
def _greatsword(roll, to_hit, armour_class):
    natural = roll(pool(2, d20).read(highest()))
    is_critical = natural == 20
    if is_critical or (natural > 1 and natural + to_hit >= armour_class):
        blade = d6.reroll(at_most(2))
        return 4 + roll(pool(4 if is_critical else 2, blade).sum())
    return 0


def greatsword_round(attacks):
    return pool(attacks, _greatsword(7, 16)).sum().odds()


def _ability():
    return pool(4, d6).keep_highest(3).sum()


def best_abilities(scores, kept):
    return pool(scores, _ability()).keep_highest(kept).sum().odds()


def raises(sides):
    """A 4 is one success, and every 4 above it another."""
    trait, wild = (pool(1, die.explode(depth=6)) for die in (td.d(sides), d6))
    return (trait + wild).read(highest()).map(lambda result: result // 4).odds()


def roll_and_keep(dice, kept):
    return pool(dice, d10.explode(depth=4)).keep_highest(kept).sum().odds()


@td.mechanic
def _hungry(roll, regular, hunger):
    success, ten = count(at_least(6)), count(10)
    successes, tens = roll(pool(regular, d10).read(success, ten))
    extra, messy, bestial = roll(pool(hunger, d10).read(success, ten, any_die(1)))
    pairs = (tens + messy) // 2
    return successes + extra + 2 * pairs, bool(messy), bestial


def hunger_dice(dice, hunger):
    return _hungry(dice - hunger, hunger).odds()


@td.mechanic
def _push(roll, dice):
    first = roll(pool(dice, d6).read(count(6), count(1)))
    second = roll(pool(dice - sum(first), d6).read(count(6), count(1)))
    return first[0] + second[0], first[1] + second[1]


def pushed_roll(dice):
    return _push(dice).odds()


@td.mechanic
def _shoot(roll, guns):
    attacks = roll(pool(guns, d6).sum())
    on_target = roll(pool(attacks, d6).reroll(1).read(count(at_least(3))))
    wounding = roll(pool(on_target, d6).read(count(at_least(4))))
    failed_saves = roll(pool(wounding, d6).read(count(td.below(5))))
    points = roll(pool(failed_saves, td.d(3)).sum())
    return roll(pool(points, d6).read(count(td.below(6))))


def shooting_phase(guns):
    return _shoot(guns).odds()


@td.mechanic
def _opposed_test(roll, attack, defence):
    hit = count(at_least(5))
    scored, ones = roll(pool(attack, d6).read(hit, count(1)))
    net = min(scored, 6) - roll(pool(defence, d6).read(hit))
    return max(net, 0), ones > attack / 2


def limited_hits(attack, defence):
    return _opposed_test(attack, defence).odds()


def best_set(dice):
    def better(best, face, width):
        return (width, face) if (width, face) > best else best

    return pool(dice, d10).read(readings.fold((0, 0), better)).odds()


def best_two_and_ones(each):
    def look(seen, face, dice):
        ones, top = seen
        if face == 1:
            return dice, top
        return ones, (*top, *[face] * dice)[-2:]

    mixed = pool([d6, d8, d10, d12] * each)
    seen = mixed.read(readings.fold((0, ()), look))
    return seen.map(lambda seen: (seen[0], sum(seen[1]))).odds()


def pair_in_range(low, high):
    def has_pair(faces):
        return any(low <= a + b <= high for a, b in combinations(faces, 2))

    return pool(4, d6).faces().map(has_pair).odds()


def death_saves(enough):
    @td.mechanic
    def turn(roll, tally):
        successes, failures = tally
        natural = roll(d20)
        if natural == 20:
            return enough, failures
        if natural < 10:
            return successes, failures + (2 if natural == 1 else 1)
        return successes + 1, failures

    dying = td.repeat((0, 0), turn, until=lambda tally: max(tally) >= enough)
    return dying.map(lambda tally: tally[0] >= enough).odds()


def invasion(invaders, holders):
    @td.mechanic
    def clash(roll, armies):
        attack, defence = armies
        dice = pool(min(3, attack), d6), pool(min(2, defence), d6)
        killed, lost = roll(dice[0].versus(dice[1], ties="lose"))
        return attack - lost, defence - killed

    return td.repeat((invaders, holders), clash, until=lambda armies: not all(armies)).odds()


def duel(hit_points):
    @td.mechanic
    def both_strike(roll, fighters):
        knight, ogre = fighters
        if roll(d20 + 5 >= 14):
            ogre = max(0, ogre - roll(d8 + 3))
        if roll(d20 + 4 >= 15):
            knight = max(0, knight - roll(d12 + 2))
        return knight, ogre

    fight = td.repeat((hit_points, hit_points), both_strike, until=lambda both: not all(both))
    return fight.map(lambda both: (both[0] > 0, both[1] > 0)).odds()


def hit_points_left(hit_points, attacks):
    def struck(before):
        return (before - _greatsword(7, 16)).clamp(low=0)

    return td.repeat(hit_points, struck, times=attacks).odds()


def throws_to_cross(spaces):
    return td.repeat(0, lambda space: space + d6 + d6, until=at_least(spaces)).rounds().odds()


def narrative_dice(*sizes):
    class Result(td.Symbols):
        successes: int = 0
        advantages: int = 0

    good, better, bad = (
        pool(size, td.Die([Result(successes=s, advantages=a) for s, a in sides]))
        for size, sides in zip(sizes, (ABILITY, PROFICIENCY, DIFFICULTY), strict=True)
    )
    return (good + better + bad).sum().map(lambda net: (net.successes, net.advantages)).odds()


def loot(rolls):
    gold = td.Die({200: 1, 50: 9, 20: 20, 5: 30, 0: 40})
    return pool(rolls, gold).sum().odds()


def strong_abilities(scores, total):
    return pool(scores, _ability()).sum().given(at_least(total)).odds()


def some_rerolled(dice, most):
    return pool(dice, d6).reroll(td.below(4), up_to=most).sum().odds()


def blanks_rerolled(dice, most):
    red = td.Die({"miss": 2, "eye": 2, "hit": 3, "critical": 1})
    return pool(dice, red).reroll("miss", up_to=most).read(count("hit"), count("critical")).odds()


def both_ends(each):
    return pool(each * [d6, d8, d10, d12]).keep_places(0, -1).sum().odds()


def each_face_once(dice):
    return pool(dice, d12).distinct().sum().odds()


def uncancelled(ours, theirs):
    left = pool(ours, d6).cancel(pool(theirs, d6))
    return left.read(highest(default=0), count(6)).odds()


def opposed_under(ours, theirs):
    """A die under its side's skill, 13 or 11, scores unless the other has one at least as high."""

    def rising(scores, face, dice):
        us = dice[0] if face <= 13 else 0
        them = dice[1] if face <= 11 else 0
        return (0 if them else scores[0] + us), (0 if us else scores[1] + them)

    return td.fold_together([pool(ours, d20), pool(theirs, d20)], (0, 0), rising).odds()


def lands_and_combination(cards):
    library = td.Deck({"land": 24, "key": 4, "lock": 4, "spell": 28})
    return library.draw(cards).read(count("land"), any_die("key"), any_die("lock")).odds()


def bridge_points(cards):
    hand = td.playing_cards().draw(cards)
    return hand.map(lambda card: max(card.rank - 10, 0)).sum().odds()


def poker_hands(cards):
    """The largest set, the number of sets, a straight with aces high, and a flush."""

    def rank(card):
        return card.rank

    def suit(card):
        return card.suit

    def named(hand):
        alike, sets, run, suited = hand
        return alike, sets, run == cards, suited == cards

    most, sets, run = readings.largest_set(), readings.matching_sets(), readings.longest_straight()
    hand = td.playing_cards().draw(cards)
    return hand.read(most.by(rank), sets.by(rank), run.by(rank), most.by(suit)).map(named).odds()


def safe_cards(cities, epidemics):
    deck = td.Deck({"city": cities, "epidemic": epidemics})
    return deck.draw_until("epidemic", times=2).read(count("city")).odds()


@td.mechanic
def _deal_two_hands(roll, ours, theirs):
    ranks = td.playing_cards().map(lambda card: card.rank)
    held, stock = roll(ranks.deal(ours))
    return roll(stock.draw(theirs).read(highest())) < max(held)


def higher_hand(ours, theirs):
    return _deal_two_hands(ours, theirs).odds()


def dealer(stands_on):
    """From one deck, with aces low. Every bust is told as 22."""

    @td.mechanic
    def take_a_card(roll, table):
        total, deck = table
        drawn, rest = roll(deck.deal(1))
        return total + drawn[0], rest

    deck = td.Deck({value: 16 if value == 10 else 4 for value in range(1, 11)})
    hand = td.repeat((0, deck), take_a_card, until=lambda table: table[0] >= stands_on)
    return hand.map(lambda table: min(22, table[0])).odds()
