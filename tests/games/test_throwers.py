"""With table dice, each die is asked of the player whose die it is."""

import json
from contextlib import suppress

import pytest

from tabledice.errors import DiceNeeded
from tabledice.games import clobberin, exterminate, john
from tabledice.games.fourx import frag, supremacy
from tabledice.play import Session
from tabledice.vtt import Server


def asked(session, player, action, faces):
    """Who is asked for how many dice, when every die of each request shows the next of `faces`."""
    requests, faces = [], iter(faces)
    with suppress(DiceNeeded):
        session.act(player, action, faces=[])
    while request := session.dice_needed:
        requests.append((request.player, request.count))
        session = Session.from_json(session.game, session.to_json())
        with suppress(DiceNeeded):
            session.answer([next(faces)] * request.count)
    return requests


def test_tied_voices_each_throw_in_the_roll_off():
    session = Session(john.John())
    session.act("Ada", john.Bid(2))
    session.act("Ben", john.Bid(2))
    assert asked(session, "Cy", john.Bid(0), [3, 5]) == [("Ada", 1), ("Ben", 1)]


def test_each_dalek_throws_its_own_initiative():
    session = Session(exterminate.Exterminate(), seed=3, faces=[2, 3, 6])
    session.act("Cy", exterminate.Declare("operate"))
    session.act("Ada", exterminate.RollDifficulty(), faces=[6])
    session.act("Cy", exterminate.Attempt(), faces=[2] * 4)
    assert asked(session, "Cy", exterminate.RollInitiative(), [1, 2]) == [("Ada", 1), ("Ben", 1)]


def test_both_sides_throw_for_initiative_and_the_owner_for_a_sub_plot():
    session = Session(clobberin.Clobberin())
    session.act("Heroes", clobberin.RollInitiative(), faces=[1, 4])
    session.act("Villains", clobberin.Activate("Doctor Dusk"))
    session.act("Villains", clobberin.RollInitiative(), faces=[1, 6])
    session.act("Villains", clobberin.Pass())
    requests = asked(session, "Villains", clobberin.RollInitiative(), [1, 1, 1, 3, 2])
    assert requests == [("Heroes", 1), *[("Villains", count) for count in (1, 1, 2, 1)]]


def test_a_sub_plots_dice_are_its_owners_when_the_other_side_settles_the_double():
    session = Session(clobberin.Clobberin())
    session.act("Heroes", clobberin.RollInitiative(), faces=[4, 1])
    session.act("Heroes", clobberin.Activate("Beacon"))
    session.act("Heroes", clobberin.RollInitiative(), faces=[2, 2])
    assert asked(session, "Villains", clobberin.ChooseWinner("Villains"), [6]) == [("Heroes", 1)]


def test_each_stack_throws_its_own_attacks_and_defences():
    setup = supremacy.Setup(supremacy.Force("A", 2), supremacy.Force("B", 1))
    session = Session(supremacy.Supremacy(), setup)
    session.act("A", supremacy.Fight())
    requests = asked(session, "B", supremacy.Fight(), [6] * 4)
    assert requests == [("A", 6), ("B", 4), ("B", 3), ("A", 8)]


def test_each_fighter_throws_their_own_dice_and_whoever_acted_throws_an_npcs():
    session = Session(frag.Frag())
    session.act("Ada", frag.Split(5, 2, "Ben"))
    requests = asked(session, "Ben", frag.Split(1, 6, "Sentry"), [1] + [6] * 6)
    at_ada, at_ben, at_sentry = [("Ben", 3), ("Ada", 2)], [("Ada", 5), ("Ben", 6)], [1, 4]
    assert requests == [("Ben", 1), *at_ada, *at_ben, *[("Ben", n) for n in at_sentry]]


def test_fighters_who_attack_one_foe_each_throw_their_own_attacks():
    session = Session(frag.Frag(), frag.Setup([frag.Sheet(name, 9) for name in "ABC"]))
    session.act("A", frag.Split(0, 7))
    session.act("B", frag.Split(2, 5, "A"))
    last = frag.Split(4, 3, "A")
    waiting = Session.from_json(session.game, session.to_json())
    assert asked(waiting, "C", last, [1, 1, 6]) == [("B", 2), ("C", 4), ("A", 7)]
    session.act("C", last, faces=[1] * 6 + [1, 1] + [6] * 5)
    assert session.state.fighter("A").health == 9 - (2 + 4 - 2)


@pytest.mark.parametrize(("player", "is_taken"), [("Ada", True), ("Cy", True), ("Ben", False)])
def test_a_server_takes_damage_dice_from_the_doctor_or_from_whoever_acted(player, is_taken):
    server = Server()

    def call(method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return json.loads(server.handle(json.dumps(request)))

    at = call("game.start", game="exterminate", seed="3", faces=[2, 3, 6])["result"]["session"]
    call("game.act", session=at, player="Ada", action={"type": "Attack", "dice": 2}, revision=0)
    move = {"player": "Cy", "action": {"type": "HoldFire"}, "revision": 1, "faces": []}
    assert call("game.act", session=at, **move)["result"]["dice_needed"]["player"] == "Ada"
    reply = call("game.answer", session=at, player=player, revision=2, faces=[6, 1])
    assert ("Cy loses 1 Life" if is_taken else "These dice are for Ada") in str(reply)
