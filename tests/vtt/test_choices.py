import pytest

from tabledice import Limits, mechanic
from tabledice.vtt import as_html, as_markdown, as_text
from tests import choosing
from tests.vtt.client import Client

NAMES = ("throws", "reach", "pair", "duel", "guess", "climb")


@pytest.fixture
def client():
    return Client(mechanics={name: getattr(choosing, name) for name in NAMES})


def test_a_roll_asks_for_dice_and_choices_in_turn(client):
    def roll(faces, choices):
        return client.call("roll", expression="throws", faces=faces, choices=choices)

    needed = roll([4], [])["choice_needed"]
    assert [die["face"] for die in needed.pop("dice")] == [4]
    assert needed == {
        "options": ["keep", "again"],
        "label": "after a throw",
        "by": None,
        "text": "after a throw: keep or again?",
    }
    assert roll([4], ["again"])["dice_needed"]["sides"] == 6
    done = roll([4, 6], ["again", "keep"])
    assert (done["value"], done["choices"]) == (6, ["again", "keep"])


def test_a_random_roll_goes_on_with_the_seed_that_it_gives(client):
    for _ in range(6):
        asked = client.call("roll", expression="throws", render=["text", "dice_so_nice"])
        (die,) = asked["choice_needed"]["dice"]
        assert asked["rendered"] == {"text": f"d6: {die['face']}\nafter a throw: keep or again?"}
        done = client.call("roll", expression="throws", seed=asked["seed"], choices=["keep"])
        assert done["value"] == die["face"]
    assert "seed" not in client.call("roll", expression="throws", arguments={"left": 0})


def test_an_option_is_answered_in_its_json_form(client):
    asked = client.call("roll", expression="pair", faces=[3, 3], choices=[])
    hold = asked["choice_needed"]["options"][-1]
    assert client.call("roll", expression="pair", faces=[3, 3], choices=[hold])["value"] == "win"


def test_secret_dice_are_left_out(client):
    asked = client.call("roll", expression="guess", faces=[6, 2])
    assert [die["sides"] for die in asked["choice_needed"]["dice"]] == [4]


def test_solve_gives_the_odds_with_best_play(client):
    """With one more throw to come, 1 to 3 are thrown again."""
    odds = client.call("solve", expression="throws", arguments={"left": 1}, odds=True)["odds"]
    assert [outcome["chance"] for outcome in odds["outcomes"]] == ["1/12"] * 3 + ["1/4"] * 3


def test_solve_gives_the_value_advice_and_table(client):
    assert client.call("solve", expression="duel", player="Ada") == {
        "value": "4",
        "is_chance": False,
        "approximate": False,
        "players": ["Ada", "Ben"],
    }
    assert client.call("solve", expression="reach")["value"] == "11/36"
    assert client.call("solve", expression="throws", faces=[4])["advice"] == {
        "best": "again",
        "values": [{"option": "keep", "worth": "4"}, {"option": "again", "worth": "17/4"}],
        "label": "after a throw",
        "by": None,
    }
    assert "dice_needed" in client.call("solve", expression="throws", choices=[])
    solved = client.call(
        "solve", expression="throws", where={"left": 1}, minimize=True, exact=False
    )
    assert [row["best"] for row in solved["rows"]] == ["keep"] * 3 + ["again"] * 3
    assert solved["tables"][0]["lines"][0][:2] == ["1 to 3", "keep"]
    assert (solved["approximate"], solved["more_rows"]) == (True, 0)


@pytest.mark.parametrize(
    ("method", "params", "advice"),
    [
        ("odds", {"expression": "throws"}, "Call the method `solve`"),
        ("solve", {"expression": "pair"}, 'send a "score"'),
        ("solve", {"expression": "duel"}, 'as "player"'),
        ("solve", {"expression": "guess"}, "secret roll"),
        ("solve", {"expression": "throws", "where": [1]}, "expected an object"),
        ("solve", {"expression": "duel", "player": {"a": []}, "score": ""}, "No outcome"),
        ("roll", {"expression": "throws", "choices": [0]}, "not its position"),
    ],
)
def test_advice_is_in_the_protocols_terms(client, method, params, advice):
    message = client.refusal(method, **params)
    assert advice in message
    assert "solve(" not in message


def test_solve_keeps_to_the_servers_limits():
    client = Client(mechanics={"climb": choosing.climb}, limits=Limits(work=50_000))
    message = client.refusal("solve", -32001, expression="climb", arguments={"top": 10**6})
    assert message.endswith('Ask for less, or send "exact": false.')


def test_a_roll_tells_who_chose_what_in_every_format():
    @mechanic
    def vote(roll):
        return len(roll.choose(["<b>*yes*", "no"], "_vote_", by="<i>Ada"))

    roll = vote().roll(choices=["<b>*yes*"])
    assert as_text(roll) == "_vote_: <i>Ada chose <b>*yes*\n= 8"
    assert as_markdown(roll) == "\\_vote\\_: \\<i\\>Ada chose \\<b\\>\\*yes\\*\n= **8**"
    assert "_vote_: &lt;i&gt;Ada chose &lt;b&gt;*yes*<br>" in as_html(roll)
