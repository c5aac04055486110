import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabledice import d6
from tabledice._catalog import builtin_games
from tabledice.games.john import John
from tabledice.play import Session
from tabledice.vtt import _results
from tests.play.games import Cards, Show
from tests.vtt.client import Client

THROW, SHOW = {"type": "Throw"}, {"type": "Show"}


def bid(amount):
    return {"type": "Bid", "amount": amount}


def texts(view):
    return [event["text"] for entry in view["log"] for event in entry["events"]]


class Table:
    """One open game."""

    def __init__(self, client, game, **params):
        self.client = client
        self.first = client.call("game.start", game=game, **params)
        self.session = self.first["session"]

    def call(self, method, **params):
        return self.client.call(f"game.{method}", session=self.session, **params)

    def refusal(self, method, code, **params):
        return self.client.refusal(f"game.{method}", code, session=self.session, **params)

    def act(self, player, action, **params):
        revision = self.call("view")["revision"]
        return self.call("act", player=player, action=action, revision=revision, **params)


@pytest.fixture
def john(client):
    return Table(client, "john", seed="7")


@pytest.fixture
def cards(client):
    return Table(client, "cards", seed="7")


@pytest.mark.parametrize("name", builtin_games())
def test_every_game_is_played_by_sending_back_what_it_offers(client, name):
    [listed] = [game for game in client.call("list")["games"] if game["name"] == name]
    table, chooser = Table(client, name, setup=listed["example"], seed="1"), random.Random(1)
    twin = Session(builtin_games()[name](), seed=1)
    view = table.first
    for turn in range(30):
        client.checked = turn % 10 == 0
        if view["result"]:
            break
        assert view["to_act"] == list(twin.to_act())
        player = view["to_act"][0]
        choice = chooser.choice(table.call("view", player=player, since=turn)["actions"])
        answers = {blank["name"]: blank["text"] for blank in choice["blanks"]}
        params = {"player": player, "action": choice["action"], "answers": answers}
        if client.checked:
            table.call("preview", **params)
        view = table.call("act", **params, revision=view["revision"])
        twin.act(player, choice["action"])
    save = table.call("save")["save"]
    assert save == twin.to_json()
    assert client.call("game.load", save=save) | {"session": table.session} == table.call("view")


def test_a_new_game_is_shown_as_to_an_onlooker(john):
    assert john.first == john.call("view")
    assert (john.first["game"], john.first["player"], john.first["revision"]) == ("john", None, 0)
    assert john.first["players"] == ["Ada", "Ben", "Cy", "Storyteller"]
    assert (john.first["to_act"], john.first["actions"]) == (["Ada", "Ben", "Cy"], [])
    assert "willpower 10" in john.first["description"]


def test_legal_actions_come_with_labels(john):
    assert john.call("view", player="Ada")["actions"][3] == {
        "action": bid(3),
        "label": "Bid 3",
        "sealed": True,
        "blanks": [],
    }


def test_blanks_are_filled_from_typed_answers(cards):
    [choice] = cards.call("view", player="Dealer")["actions"]
    assert choice["blanks"] == [
        {"name": "words", "prompt": "Words", "kind": "text", "text": "hello", "choices": []}
    ]
    view = cards.act("Dealer", choice["action"], answers={"words": "*hi*"}, render=["markdown"])
    assert texts(view) == ["The dealer says: *hi*"]
    assert view["log"][0]["rendered"] == {"markdown": r"The dealer says: \*hi\*"}
    given = {"player": "Dealer", "action": choice["action"], "revision": 1}
    assert "no such blank" in cards.refusal("act", -32002, **given, answers={"word": "x"})
    assert "an object" in cards.refusal("act", -32602, **given, answers="x")
    assert "10,000" in cards.refusal("act", -32001, **given, answers={"words": "x" * 10_000})


def test_a_double_click_is_refused_and_changes_nothing(cards):
    after = cards.call("act", player="Ann", action=THROW, revision=0)
    cards.refusal("act", -32003, player="Ann", action=THROW, revision=0)
    cards.refusal("act", -32003, player="Bo", action=THROW, revision=0)
    assert cards.call("view", player="Ann", since=0) == after
    assert cards.refusal("act", -32602, player="Ann", action=THROW) == "revision: this is missing."


def test_of_many_clicks_on_many_threads_one_counts(cards):
    def click(_):
        params = {"session": cards.session, "player": "Ann", "action": THROW, "revision": 0}
        return "result" in cards.client.reply("game.act", **params)

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(click, range(32))) == 1


def test_sealed_bids_may_all_come_from_one_revision(john):
    for player, amount in [("Ada", 3), ("Ben", 5), ("Cy", 1)]:
        view = john.call("act", player=player, action=bid(amount), revision=0)
    assert texts(view)[-1] == "Ben controls John, and pays 5 willpower into the pot."


def test_nothing_that_another_player_can_ask_depends_on_a_sealed_bid(client):
    def all_that_is_told(secret):
        table = Table(client, "john", seed="7")
        table.act("Ada", bid(secret))
        replies = [table.act("Ben", bid(4), render=["text", "html"])]
        for player in (None, "Ben", "Cy", "Storyteller"):
            replies.append(table.call("view", player=player))
        for amount in (0, 5, 99):
            asked = {"session": table.session, "player": "Cy", "action": bid(amount)}
            replies.append(client.reply("game.preview", **asked))
            replies.append(client.reply("game.act", **asked, revision=9))
        return json.dumps(replies).replace(table.session, "")

    assert all_that_is_told(0) == all_that_is_told(7) == all_that_is_told(10)
    assert '"status": "hidden"' in all_that_is_told(7)


def test_a_secret_deal_and_its_seed_reach_only_the_host(client):
    tables = [Table(client, "cards", seed=f"seed {number}") for number in range(8)]
    assert (
        len({table.call("view", player="Ann")["state"]["hands"][0]["card"] for table in tables}) > 1
    )
    assert len({json.dumps(table.first | {"session": 0}) for table in tables}) == 1
    assert tables[0].first["state"]["hands"][0]["card"] == {"hidden": True}
    assert "seed 0" in tables[0].call("save")["save"]


def test_who_may_act_does_not_give_away_a_card():
    class HighCardsShow(Cards):
        def legal_actions(self, state, player):
            return [Show()] if player != "Dealer" and state.hand(player).card > 3 else []

    client = Client(games=[HighCardsShow()])
    for seed in range(6):
        table = Table(client, "cards", seed=seed)
        assert table.first["to_act"] == ["Ann", "Bo"]
        view = table.call("view", player="Ann")
        assert view["to_act"] == ["Ann"] * (view["state"]["hands"][0]["card"] > 3) + ["Bo"]


def test_a_preview_gives_exact_chances_and_changes_nothing(john):
    for player, amount in [("Ada", 3), ("Ben", 0), ("Cy", 0)]:
        john.act(player, bid(amount))
    assert john.call("preview", player="Storyteller", action={"type": "Perish"})["ends_game"]
    john.act("Storyteller", {"type": "CallTest", "skill": "singing"})
    assert john.call("preview", player="Ada", action={"type": "Attempt", "willpower": 1}) == {
        "status": "chance",
        "text": "success 66.67%; failure 33.33%",
        "chances": [{"event": "success", "chance": "2/3"}, {"event": "failure", "chance": "1/3"}],
        "more_chances": 0,
        "overlap": False,
        "otherwise": "0",
        "ends_game": False,
    }
    assert john.call("view")["revision"] == 4


def test_table_dice_are_asked_for_and_answered(cards):
    view = cards.act("Ann", THROW, faces=[])
    assert (view["dice_needed"]["text"], view["to_act"]) == ("Throw 2d6 for points", [])
    assert "for Ann to throw" in cards.refusal("answer", -32002, player="Bo", revision=1, faces=[1])
    cards.refusal("answer", -32602, player="Ann", revision=1, faces=[7])
    view = cards.call("answer", player="Ann", revision=1, faces=[6, 5])
    assert (view["dice_needed"]["player"], view["dice_needed"]["faces"]) == ("Ann", [False, True])
    cards.refusal("answer", -32003, player="Ann", revision=1, faces=[6, 5])
    view = cards.call("answer", player="Ann", revision=2, faces=[True])
    assert [die["face"] for die in view["log"][0]["dice"]] == [6, 5, True]
    assert (view["dice_needed"], view["to_act"]) == (None, [])
    assert view["result"] == {"winners": ["Ann"], "summary": "Ann wins.", "measures": {}}
    cards.refusal("answer", -32002, player="Ann", revision=3, faces=[1])


def test_table_dice_can_start_a_game():
    class Diced(Cards):
        def start(self, setup):
            return d6.then(lambda _: Cards.start(self, setup))

    client = Client(games=[Diced()], max_games=1)
    assert client.call("game.start", game="cards", faces=[])["dice_needed"]["count"] == 1
    assert client.call("game.start", game="cards", faces=[4])["log"][0]["dice"][0]["face"] == 4


def test_the_host_can_undo(cards):
    cards.refusal("undo", -32002, revision=0)
    cards.act("Dealer", {"type": "Say"})
    cards.refusal("undo", -32003, revision=0)
    assert cards.call("undo", revision=1)["revision"] == 2
    cards.act("Ann", THROW)
    assert "rolled dice" in cards.refusal("undo", -32002, revision=3)
    view = cards.call("undo", revision=3, force=True)
    assert texts(view) == ["The host takes back Ann's last action."]
    assert view["state"] == cards.first["state"]
    cards.act("Ann", THROW, faces=[])
    assert cards.call("undo", revision=5, force=True)["dice_needed"] is None


def test_undo_stops_at_a_load(client, cards):
    cards.act("Dealer", {"type": "Say"})
    loaded = client.call("game.load", **cards.call("save"))["session"]
    assert "or loaded" in client.refusal("game.undo", -32002, session=loaded, revision=1)


def test_the_rules_refuse_in_their_own_words(john):
    assert "Ada has 10" in john.refusal("act", -32002, player="Ada", action=bid(11), revision=0)
    assert "Did you mean 'Ada'?" in john.refusal("view", -32002, player="ada")


def test_open_games_are_capped_until_one_is_closed():
    client = Client(max_games=2)
    first, second = Table(client, "john"), Table(client, "john")
    assert client.limit("game.start", game="john") == "games"
    assert client.limit("game.load", **first.call("save")) == "games"
    assert first.call("close") == {}
    first.refusal("close", -32004)
    assert Table(client, "john").session not in (first.session, second.session)


def test_bad_setups_are_refused(client):
    assert "Did you mean 'john'?" in client.refusal("game.start", game="jon")
    assert "goal" in client.refusal("game.start", game="cards", setup={"goal": 0})
    assert client.limit("game.start", game="cards", setup={"names": ["a"] * 30_000}) == "setup"


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        ("{", "Cannot load the save. This is not JSON"),
        ("[]", "names no game"),
        ('{"game": ["john"]}', "names no game"),
        ('{"game": "os.system"}', "There is no game"),
        ('{"game": "john"}', "not a tabledice save"),
        (Session(John()).to_json().replace('"pot":0', '"pot":-1'), "state.pot"),
    ],
)
def test_bad_saves_are_refused(client, save, cause):
    assert cause in client.refusal("game.load", save=save)


def test_a_save_may_not_nest_deeper_than_a_message(client):
    assert client.limit("game.load", save="[" * 41) == "nesting"


def test_long_lists_are_cut_and_counted(john, monkeypatch):
    monkeypatch.setattr(_results, "MOST_ACTIONS", 4)
    monkeypatch.setattr(_results, "MOST_ENTRIES", 2)
    john.act("Ada", bid(9))
    john.act("Ben", bid(9))
    view = john.call("view", player="Cy")
    assert (len(view["actions"]), view["more_actions"]) == (4, 7)
    assert ([entry["revision"] for entry in view["log"]], view["more_log"]) == ([0, 1], 1)
    assert john.call("view", since=1)["log"][0]["revision"] == 2


def test_the_log_can_be_read_a_part_at_a_time(cards):
    for _ in range(4):
        cards.act("Dealer", {"type": "Say"})
    assert [entry["revision"] for entry in cards.call("view", since=1, until=3)["log"]] == [2, 3]
    assert cards.call("wait", player="Bo", since=4) == cards.call("view", player="Bo", since=4)


def test_bots_move_when_asked_and_only_in_their_own_seats(client):
    john = Table(client, "john", bots={"Ada": None, "Ben": "random"})
    views = [john.call("bot", revision=revision) for revision in (0, 1, 2)]
    assert sorted(map(texts, views)) == [[], ["Ada seals a bid."], ["Ben seals a bid."]]
    assert (views[-1]["revision"], views[-1]["to_act"]) == (2, ["Cy"])
    john.refusal("bot", -32003, revision=0)


def test_a_bot_throws_the_table_dice_that_fall_to_it(client):
    cards = Table(client, "cards", bots={"Ann": None}, faces=[])
    view = cards.act("Ann", THROW, faces=[])
    while view["dice_needed"]:
        view = cards.call("bot", revision=view["revision"])
    assert [die["sides"] for die in view["log"][0]["dice"]] == [6, 6, 2]


def test_a_bots_action_leaves_the_dice_to_the_table(client):
    fight = Table(client, "supremacy", bots={"Ben": None}, faces=[])
    fight.act("Ada", fight.call("view", player="Ada")["actions"][0]["action"])
    assert fight.call("bot", revision=1)["dice_needed"]["sides"] == 6


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ({"Zed": None}, "no player"),
        ({"Ada": "x"}, "no bot"),
        ({"Ada": 1}, "name"),
        (["Ada"], "obj"),
    ],
)
def test_bad_bots_are_refused(client, bots, cause):
    assert cause in client.refusal("game.start", game="john", bots=bots)
