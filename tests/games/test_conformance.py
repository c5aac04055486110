import pytest

from tabledice.games.clobberin import Clobberin
from tabledice.games.exterminate import Exterminate
from tabledice.games.fourx.frag import Frag
from tabledice.games.fourx.supremacy import Supremacy
from tabledice.games.john import John
from tabledice.games.memre import MemRe
from tabledice.testing import check_game


@pytest.mark.filterwarnings("error::tabledice.testing.Unreached")
@pytest.mark.parametrize("game", [Clobberin, Exterminate, Frag, John, MemRe, Supremacy])
def test_every_action_event_and_ending_is_reached_and_keeps_the_laws(game):
    check_game(game())
