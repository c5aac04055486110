"""The report of a simulation."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from tabledice._text.pages import Block, Page
from tabledice._text.words import counted, decimal_text
from tabledice._values.plain import number_text
from tabledice.design._estimates import Estimate
from tabledice.design._reports import Report, Row, percent

_INTERVAL = "95% interval"


@attrs.frozen(repr=False, kw_only=True, unsafe_hash=False)
class Simulation(Report):
    """What happened when bots played a game many times. Each figure is an `Estimate`.

    `wins` is the share of all games that each seat won, alone or not, and `strategies` is the same
    for a seat played by each bot. `endings` has the shares with one winner, with a shared win, with
    no winner and unfinished. `length`, in actions, and `measures` are means of finished games.
    `bots` names each seat's bot, and is empty if the bots moved round the seats. `warnings` are
    sentences on why the figures may mislead.
    """

    game: str
    games: int
    seed: str
    unfinished: int
    max_actions: int
    bots: Mapping[str, str]
    wins: Mapping[str, Estimate]
    strategies: Mapping[str, Estimate]
    endings: Mapping[str, Estimate]
    length: Estimate | None
    measures: Mapping[str, Estimate]
    assumptions: Mapping[str, float]
    _meanings: Mapping[str, str]
    warnings: tuple[str, ...] = ()

    @property
    def rows(self) -> list[Row]:
        """A dict for each estimate: its group, name, value, low, high and games."""
        groups = {
            "seat": self.wins,
            "strategy": self.strategies,
            "ending": self.endings,
            "length": self._lengths,
            "measure": self.measures,
        }
        return [
            {"group": group, "name": name, **_numbers(estimate)}
            for group, estimates in groups.items()
            for name, estimate in estimates.items()
        ]

    @property
    def _title(self) -> str:
        return f"{self.game}: {counted(self.games, 'simulated game')}, seed {self.seed}"

    @property
    def _lengths(self) -> dict[str, Estimate]:
        return {"actions": self.length} if self.length else {}

    def _page(self) -> Page:
        seats = [[s, self.bots.get(s, "each in turn"), *_share(e)] for s, e in self.wins.items()]
        blocks = [Block(["seat", "bot", "wins", _INTERVAL], seats, keys=2)]
        if len(self.strategies) > 1:
            rows = [[name, *_share(e), f"{e.games:,}"] for name, e in self.strategies.items()]
            blocks.append(Block(["strategy", "wins per seat", _INTERVAL, "games"], rows))
        rows = [[name, *_share(estimate)] for name, estimate in self.endings.items()]
        blocks.append(Block(["ending", "share", _INTERVAL], rows))
        if self.length:
            means = [("length in actions", self.length), *self.measures.items()]
            rows = [[name, *_mean(estimate)] for name, estimate in means]
            blocks.append(Block(["measure", "mean", _INTERVAL], rows))
        return Page(self._title, blocks, list(self._notes()))

    def _notes(self) -> Iterator[str]:
        yield "Simulated by bots: the intervals allow for luck, not for how people would play."
        for warning in self.warnings:
            yield f"Warning: {warning}"
        if self.unfinished:
            yield (
                f"Unfinished after {counted(self.max_actions, 'action')}: "
                f"{counted(self.unfinished, 'game')}, won by nobody and left out of the means."
            )
        if self.endings["shared win"].value:
            yield "A shared win counts for each winner."
        for name, estimate in self.measures.items():
            if estimate.games < self.games - self.unfinished:
                yield f"Only {counted(estimate.games, 'game')} reported {name}."
        for name, value in self.assumptions.items():
            yield f"Assumed {name} = {value}: {self._meanings[name]}."

    def _json(self) -> dict[str, Any]:
        def each(estimates: Mapping[str, Estimate]) -> dict[str, Row]:
            return {name: _json(estimate) for name, estimate in estimates.items()}

        return {
            "game": self.game,
            "simulated": True,
            "games": self.games,
            "seed": self.seed,
            "unfinished": self.unfinished,
            "max_actions": self.max_actions,
            "bots": self.bots,
            "wins": each(self.wins),
            "strategies": each(self.strategies),
            "endings": each(self.endings),
            "length": self.length and _json(self.length),
            "measures": each(self.measures),
            "assumptions": self.assumptions,
            "warnings": self.warnings,
        }


def _numbers(estimate: Estimate) -> Row:
    return attrs.asdict(estimate) | {"value": float(estimate)}


def _json(estimate: Estimate) -> Row:
    return _numbers(estimate) | {"exact": number_text(estimate.value)}


def _share(estimate: Estimate) -> list[str]:
    low, high = (percent(end or 0.0) for end in (estimate.low, estimate.high))
    return [percent(estimate.value), f"{low} to {high}"]


def _mean(estimate: Estimate) -> list[str]:
    """The mean and its interval, to the place of the interval's second significant figure."""
    low, high = estimate.low, estimate.high
    if low is None or high is None or not 0 < high - low < math.inf:
        return [decimal_text(estimate.value), "-" if low is None else "no spread"]
    places = max(0, 1 - math.floor(math.log10(high - low)))
    return [f"{float(estimate):z.{places}f}", f"{low:z.{places}f} to {high:z.{places}f}"]
