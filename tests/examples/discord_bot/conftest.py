import pytest

from examples.discord_bot import club


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    call = club._call

    def seeded(server, method, **params):
        return call(server, method, **params, **({"seed": 1} if method == "game.start" else {}))

    monkeypatch.setattr(club, "_call", seeded)
