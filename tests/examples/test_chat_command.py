import pytest

from examples.chat_command import reply

SHEET = {"str": 3}


def test_a_roll_uses_the_senders_sheet():
    assert reply("!roll 2d1 + @str\n", SHEET).endswith("= **5**")


def test_odds_are_exact():
    # 12 to 20 are nine faces.
    assert "True   45.00%   9/20" in reply("!odds 1d20 + @str >= 15", SHEET)


@pytest.mark.parametrize("message", ["", "hello", "!rolling 1d6", "I !roll 1d6"])
def test_other_talk_is_left_alone(message):
    assert reply(message, SHEET) is None


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("!roll", "`!roll 2d6+3`"),
        ("!roll 1d20+@dex", "variable 'dex'"),
        ("!roll /gmroll 1d20", "no private rolls"),
        ("!roll 1001d6", "passes the dice limit."),
        ("!odds 1000000d6", "passes the outcomes limit."),
        ("!odds 1d6/0", "Division by zero"),
    ],
)
def test_mistakes_are_explained(message, answer):
    assert answer in reply(message, SHEET)


@pytest.mark.parametrize("start", ["!roll 1d6 # ", "!roll ) "])
def test_a_strangers_words_stay_text(start):
    answer = reply(start + "@everyone <@1> ||x|| " * 300, SHEET)
    assert "everyone" in answer
    assert not any(live in answer for live in ("@everyone", "<@1>", "||"))
    assert len(answer) <= 2000
