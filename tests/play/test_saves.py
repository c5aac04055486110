import contextlib
import json
import os
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabledice.errors import BadSave, BadSetup, DiceNeeded, InvalidType, TableDiceError
from tabledice.games.john import John
from tabledice.play import Session, Step, _saves, expect
from tests.play.games import Cards, Dealt, Redraw, Say, Scored, Table, Throw


def mid_game():
    session = Session(Cards(), Table(["Zoë", "李"], 500), seed=2**70)
    session.act("Zoë", Throw())
    session.act("Dealer", Say("¡olé!"))
    with contextlib.suppress(DiceNeeded):
        session.act("李", Redraw(), faces=[4])
    return session


def places(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, item in items:
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from places(item, (*path, key))


def damaged(path, value):
    data = inner = json.loads(mid_game().to_json())
    for key in path[:-1]:
        inner = inner[key]
    if value is ...:
        del inner[path[-1]]
    else:
        inner[path[-1]] = value
    return json.dumps(data)


def test_a_game_saved_mid_request_goes_on_with_the_same_dice(tmp_path):
    session = mid_game()
    session.save(tmp_path / "game.json")
    loaded = Session.load(Cards(), tmp_path / "game.json")
    assert loaded.dice_needed == session.dice_needed
    for game in (session, loaded):
        game.answer([2])
        for _ in range(5):
            game.act("Zoë", Throw())
    assert loaded.to_json() == session.to_json()
    assert json.loads(session.to_json())["seed"] == str(2**70)


def test_the_first_version_of_the_format_still_loads():
    session = Session.load(John(), Path(__file__).with_name("john-1.json"))
    assert str(session.dice_needed) == "Throw 1d6 for test"
    assert str(session.answer([3])) == "Ada spends 1 willpower and succeeds."
    assert session.replay() == session.state


class Changed(Cards):
    def apply(self, state, player, action):
        return super().apply(attrs.evolve(state, goal=77), player, action)


class Broken(Cards):
    def apply(self, state, player, action):
        return super().apply(state, player, Say())


@pytest.mark.parametrize(("game", "why"), [(Changed(), "another state"), (Broken(), r"log\[1\]")])
def test_a_change_of_rules_spoils_undo_but_not_the_save(game, why):
    session = Session(Cards())
    session.act("Ann", Redraw())
    loaded = Session.from_json(game, session.to_json())
    assert (loaded.state, loaded.log("Ann")) == (session.state, session.log("Ann"))
    with pytest.raises(BadSave, match=why):
        loaded.undo(force=True)
    assert loaded.to_json() == session.to_json()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], "other", "format: this is not a tabledice save"),
        (["version"], 2, r"version: 2 is newer than this release reads \(1\)"),
        (["version"], True, "version: expected a whole number, not true"),
        (["version"], ..., "version: this is missing"),
        (["game"], "os.system", "game: expected 'cards', not the text 'os.system'"),
        (["game_version"], 9, "game_version: 9 is newer"),
        (["revision"], 1, "revision: this is less"),
        (["stat"], 1, "stat: there is no such field. Did you mean 'state'"),
        (["setup", "goal"], 0, "setup.goal: expected at least 1, not 0"),
        (["state", "hands", 1, "shown"], "false", r"state.hands\[1\].shown: expected true or"),
        (["state", "hands", 0, "card"], {"hidden": True}, r"hands\[0\].card: expected a whole"),
        (["log"], [], "log: expected at least 1"),
        (["log", 1, "revision"], 0, "log: its revisions do not rise"),
        (["log", 1, "player"], "Eve", r"log\[1\].player: the text 'Eve' is not one"),
        (["log", 1, "events", 0, "type"], "exec", r"log\[1\].events\[0\].type"),
        (["log", 1, "dice", 0, "sides"], 2.5, r"log\[1\].dice\[0\].sides"),
        (["pending", "action"], None, "pending.action: expected one of"),
        (["pending", "request", "player"], "Eve", "pending.request.player"),
    ],
)
def test_a_damaged_save_names_the_field(path, value, message):
    with pytest.raises(BadSave, match=message):
        Session.from_json(Cards(), damaged(path, value))


@given(
    st.sampled_from(list(places(json.loads(mid_game().to_json())))),
    st.sampled_from([..., None, True, -1, 2.5, "", "x", [], [[]], {}, {"type": []}, 10**40]),
)
def test_any_damage_is_loaded_faithfully_or_refused(path, value):
    try:
        session = Session.from_json(Cards(), damaged(path, value))
    except BadSave:
        return
    assert Session.from_json(Cards(), session.to_json()).state == session.state


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ('{"format": "tabledice-save"', "line 1"),
        ("[]", "not a tabledice save"),
        ('{"seed": 1, "seed": 2}', "seed: this is given twice"),
        ('{"seed": NaN}', "NaN"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "not valid JSON", id="long"),
    ],
)
def test_text_that_is_no_save(text, message):
    with pytest.raises(BadSave, match=message):
        Session.from_json(Cards(), text)


def test_old_formats_and_old_games_are_migrated_in_order(monkeypatch):
    class Third(Cards):
        save_version = 3

        def migrate(self, save, version):
            save["state"]["goal"] = save["state"]["goal"] * 10 + version
            return save

    old = mid_game().to_json()
    monkeypatch.setattr(_saves, "MIGRATIONS", [lambda save: save | {"rolls": save["rolls"] + 100}])
    text = Session.from_json(Third(), old).to_json()
    new = json.loads(text)
    assert (new["version"], new["game_version"]) == (2, 3)
    assert (new["rolls"], new["state"]["goal"]) == (102, 50012)
    assert Session.from_json(Third(), text).to_json() == text


def test_a_failed_write_leaves_the_last_save(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    Session(Cards()).save(path)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        mid_game().save(path)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before, ["game.json"])


def test_what_could_not_be_loaded_is_not_saved():
    class Forgetful(Cards):
        events = (Scored,)

    class Vague(Cards):
        def start(self, setup):
            return super().start(setup).map(lambda step: Step(step.state, [Scored("some")]))

    class Sloppy(Cards):
        def start(self, setup):
            return super().start(setup).map(lambda step: Step(attrs.evolve(step.state, goal="x")))

    with pytest.raises(InvalidType, match=f"Add {Dealt.__name__} to Forgetful.events"):
        Session(Forgetful()).to_json()
    with pytest.raises(InvalidType, match=r"Scored\.points"):
        Session(Vague()).to_json()
    with pytest.raises(InvalidType, match=r"state\.goal"):
        Session(Sloppy()).to_json()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_files_read_the_same_however_they_were_saved(tmp_path, mark, encoding, newline):
    def file(name, text):
        (tmp_path / name).write_bytes((mark + text).replace("\n", newline).encode(encoding))
        return tmp_path / name

    save = mid_game().to_json()
    indented = json.dumps(json.loads(save), indent=1, ensure_ascii=False)
    assert Session.load(Cards(), file("save", indented)).to_json() == save
    for name, text in [
        ("a.toml", '# Friday\nnames = ["Zoe\u0308", "李"]\ngoal = 5\n'),
        ("a.txt", '\n{"names": ["Zoë", "李"],\n"goal": 5}'),
    ]:
        assert Cards().load_setup(file(name, text)) == Table(("Zoë", "李"), 5)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", b"goal = 1\ngoal = 2\n", "not valid TOML.*line 2"),
        ("a.toml", b'\nnames = ["Zo\xeb", "Al"]', "line 2 is not Unicode"),
        ("a.toml", "goal = 5".encode("utf-16-le"), "zero bytes.*Save the file as UTF-8"),
        ("a.toml", "goal = 5".encode("utf-32"), "zero bytes.*Save the file as UTF-8"),
        ("a.toml", "goal = 5".encode("utf-16")[:-1], "not Unicode"),
        ("a.toml", "goal = 5\nnames = [“A”]".encode(), "Line 2 has a curly quote, “"),
        ("a.json", "{“goal”: 5}".encode(), "Line 1 has a curly quote, “"),
        ("a.json", b'{"goal": 5,\n}', "Remove the trailing comma after the last item, on line 1"),
        ("a.json", b'{\n"names": ["A", "B",]}', "trailing comma after the last item, on line 2"),
        ("a.toml", b"x = {goal = 5,}", "Remove the trailing comma"),
        ("a.toml", b"```toml\ngoal = 5\n```", "Remove the ``` on line 1"),
        ("a.json", b'{\n// Friday\n"goal": 5}', "Remove the comment on line 2"),
        ("a.toml", b"gaol = 1", "a.toml: gaol: there is no such field. Did you mean 'goal'"),
        ("a.toml", b"zzz = 1", "Choose from: names, goal"),
        ("a.toml", b"goal = 2020-01-01", "goal: expected a whole number, not a date"),
        ("a.json", b'{"goal": 1, "goal": 2}', "goal: this is given twice"),
        ("a.json", b'{"goal": 2.0}', "goal: expected a whole number, not 2.0"),
        ("a.json", b'{"names": "AB"}', "names: expected a list, not the text 'AB'"),
        ("a.json", b'{"names": ["A", " "]}', r"names\[1\]: this cannot be blank"),
        ("a.json", b"[]", "expected a table of names, goal, not a list"),
    ],
)
def test_a_bad_setup_file_names_the_fault(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadSetup, match=message):
        Cards().load_setup(tmp_path / name)


def test_a_state_that_the_game_would_not_load_is_not_saved():
    class Fussy(Cards):
        def check_saved(self, state):
            expect(state.goal < 5, "goal", "this is too far.")

    with pytest.raises(InvalidType, match=r"state\.goal: this is too far"):
        Session(Fussy()).to_json()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="Not an ordinary file"):
        Session(Cards()).save(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("path", [None, 3, "a\0b"])
def test_what_is_no_file_name(path):
    for use in (Session(Cards()).save, Cards().load_setup, lambda p: Session.load(Cards(), p)):
        with pytest.raises(TableDiceError, match="name of a file"):
            use(path)
