"""Each question that the benchmarks time still runs, and equals its peer at a small size."""

import importlib

import pytest

from benchmarks.questions import GROWTH, ODDS, PLAY, odds, play, play_by_hand


@pytest.mark.parametrize("question", ODDS, ids=lambda question: question.name)
def test_the_odds_equal_icepools(question):
    pytest.importorskip("icepool")
    peer = importlib.import_module("benchmarks.questions.odds_in_icepool")
    ours, theirs = (getattr(module, question.name)(*question.small) for module in (odds, peer))
    assert len(ours) > 1
    assert dict(odds.chances(ours)) == dict(peer.chances(theirs))


@pytest.mark.parametrize("question", PLAY, ids=lambda question: question.name)
def test_best_play_equals_the_solution_by_hand(question):
    ours, theirs = (getattr(m, question.name)(*question.small) for m in (play, play_by_hand))
    assert ours == (pytest.approx(theirs, abs=1e-9) if isinstance(theirs, float) else theirs)


def test_growth_starts_from_the_usual_size_and_goes_to_ten_times_it():
    usual = {question.name: question.usual for question in ODDS + PLAY}
    for _, _, name, start, grown in GROWTH:
        assert (start, grown) == (usual[name], tuple(10 * n for n in start))
