"""What each method gives, as JSON. `_protocol.py` pairs these with the params."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from typing_extensions import Doc

from tabledice._rolls.terms import TermKind
from tabledice._rolls.throwable import DieKind
from tabledice._rolls.tray import Visibility
from tabledice.vtt._json import Action, Count, Fraction, Object, Tagged, Whole


class ErrorData(TypedDict, total=False):
    limit: str
    position: Count


class Fault(TypedDict):
    code: Literal[
        -32700, -32600, -32601, -32602, -32603, -32001, -32002, -32003, -32004, -32005, -32006
    ]
    message: str
    data: NotRequired[ErrorData]


class DiceSoNiceDie(TypedDict):
    result: int
    resultLabel: int | str
    type: str
    vectors: list[Any]
    options: Object
    d100Result: NotRequired[int]
    compositeResult: NotRequired[int]
    compositeType: NotRequired[str]
    discarded: NotRequired[bool]
    fvttResult: NotRequired[dict[str, bool]]


class DiceSoNiceThrow(TypedDict):
    dice: list[DiceSoNiceDie]


class DiceSoNice(TypedDict):
    """The data for `game.dice3d.show`."""

    throws: list[DiceSoNiceThrow]


class Rendered(TypedDict, total=False):
    """The formats that `render` asked for."""

    text: str
    markdown: str
    html: str
    dice_so_nice: DiceSoNice


class Rendering(TypedDict):
    rendered: Rendered


class Die(TypedDict):
    sides: Whole
    face: Any
    label: str | None
    throw: int
    kept: bool
    dropped: bool
    rerolled: bool
    exploded: bool
    counted: bool
    kind: DieKind
    critical: Literal["success", "failure"] | None
    counts_as: Annotated[Any, Doc("Null, unless it stands for something other than its face.")]


class Term(TypedDict):
    """One part of a roll as it was written. `1d20-1d4+5` has five."""

    kind: TermKind
    value: Any
    value_is_number: bool
    text: Annotated[str, Doc("Its notation, its name, or an operator's symbol.")]
    label: str | None
    terms: list["Term"]
    dice: Annotated[list[Die], Doc("Those that it threw itself, not those of its terms.")]


class Roll(TypedDict):
    version: int
    value: Any
    value_is_number: bool
    expression: str | None
    comment: str | None
    visibility: Annotated[
        Visibility, Doc("Everyone, the roller and the GM, the roller alone, or the GM alone.")
    ]
    dice: list[Die]
    choices: Annotated[list[Any], Doc("Every option that was chosen, in order.")]
    terms: list[Term]
    subtotals: Annotated[Object, Doc("If the roll is a sum, what each label adds to it.")]
    seed: NotRequired[str]
    rendered: NotRequired[Rendered]


class DiceNeeded(TypedDict):
    player: str | None
    sides: Whole
    count: Whole
    label: str | None
    faces: Annotated[
        list[Any] | None, Doc("What each side shows, unless the die is numbered from 1.")
    ]
    items: Annotated[
        list[str] | None,
        Doc("For a pick or a shuffle, what each number stands for, unless it is secret."),
    ]
    text: str


class MoreDice(TypedDict):
    """Make the same call again, with these dice added to its faces."""

    dice_needed: DiceNeeded


class ChoiceNeeded(TypedDict):
    options: list[Any]
    label: str | None
    by: Any
    dice: Annotated[list[Die], Doc("Those thrown so far, but for secret ones.")]
    text: str


class MoreChoices(TypedDict):
    """Make the same call again, with an option added to its choices, and with any seed here."""

    choice_needed: ChoiceNeeded
    seed: NotRequired[str]
    visibility: Visibility
    rendered: NotRequired[Rendered]


Worth = Annotated[Fraction | float, Doc("A mean score. It is a number only if solved in floats.")]


class WeighedOption(TypedDict):
    option: Any
    worth: Annotated[Worth | None, Doc("Null if play would never end.")]


class BestOption(TypedDict):
    best: Any
    values: list[WeighedOption]
    label: str | None
    by: Any


class StrategyTable(TypedDict):
    """The rules for one choice, as text to show."""

    title: str
    headings: list[str]
    lines: list[list[str]]
    notes: list[str]


class Outcome(TypedDict):
    value: Any
    chance: Fraction


class Odds(TypedDict):
    outcomes: list[Outcome]
    mean: Fraction | None
    explosions_cut_at: list[Count]
    rounds_cut_at: list[Count]
    approximate: bool
    rendered: NotRequired[Rendered]


class Solved(TypedDict):
    value: Worth
    is_chance: Annotated[bool, Doc("Whether every score is true or false.")]
    approximate: bool
    players: Annotated[list[Any], Doc("Those who make choices by name.")]
    odds: NotRequired[Odds]
    advice: NotRequired[BestOption]
    tables: NotRequired[list[StrategyTable]]
    rows: NotRequired[Annotated[list[Object], Doc("One for each situation.")]]
    more_rows: NotRequired[Count]


class RecordField(TypedDict):
    name: str
    accepts: str
    required: bool
    default: str | None


class Parameter(RecordField):
    fields: NotRequired[list[RecordField]]


class ListedMechanic(TypedDict):
    name: str
    summary: str
    parameters: list[Parameter]


class FormField(TypedDict):
    """One question of a setup form, or a group of them. docs/play.md explains each key."""

    name: str
    prompt: str
    kind: Literal["text", "integer", "number", "boolean", "choice", "list", "group", "row", "json"]
    help: str
    required: bool
    nullable: bool
    default: object
    low: float | None
    high: float | None
    choices: list[object]
    fields: list["FormField"]
    item: "FormField | None"
    presets: Object
    advanced: bool
    secret: bool
    secret_if: str
    seat: bool


class ListedGame(TypedDict):
    name: str
    summary: str
    example: Annotated[Object, Doc("A setup for game.start.")]
    rules: Annotated[str, Doc("The rules in brief, with a blank line between paragraphs.")]
    form: FormField
    referee: Annotated[str | None, Doc("The seat that every table has, which no setup names.")]


class Listing(TypedDict):
    mechanics: list[ListedMechanic]
    games: list[ListedGame]
    dialects: list[str]


class Blank(TypedDict):
    name: str
    prompt: str
    kind: Literal["text", "number", "choice", "list", "pairs", "json"]
    text: Annotated[str, Doc("The suggestion, as it would be typed.")]
    choices: list[str]


class Choice(TypedDict):
    action: Action
    label: str
    sealed: Annotated[bool, Doc("Others must not see it being chosen.")]
    blanks: list[Blank]


class ToldEvent(TypedDict):
    event: Tagged
    text: str


class Entry(TypedDict):
    revision: int
    player: str | None
    action: Action | None
    events: list[ToldEvent]
    dice: list[Die]
    undone: bool
    rendered: NotRequired[Rendered]


class GameResult(TypedDict):
    winners: list[str]
    summary: str
    measures: Object


class View(TypedDict):
    """All that one player may know of a game."""

    session: str
    game: str
    player: str | None
    revision: int
    players: list[str]
    to_act: list[str]
    state: Annotated[Object, Doc('The game\'s own record, with {"hidden": true} for each secret.')]
    description: str
    actions: list[Choice]
    more_actions: Count
    log: list[Entry]
    more_log: Count
    dice_needed: DiceNeeded | None
    result: GameResult | None
    table_dice: NotRequired[Annotated[bool, Doc("Over HTTP: seats may give their own faces.")]]
    seeded: NotRequired[Annotated[bool, Doc("Over HTTP: the host may know the dice to come.")]]
    loaded: NotRequired[Annotated[bool, Doc("Over HTTP: the game came from a save.")]]
    bots: NotRequired[Annotated[list[str], Doc("Over HTTP: the players who are bots.")]]
    seats: NotRequired[
        Annotated[dict[str, str], Doc("Over HTTP, from a start or a load: each person's key.")]
    ]
    host_key: NotRequired[Annotated[str, Doc("Over HTTP, from a start or a load.")]]


class EventChance(TypedDict):
    event: str
    chance: Fraction


class Preview(TypedDict):
    status: Literal["certain", "chance", "hidden", "too large"]
    text: str
    chances: list[EventChance]
    more_chances: Count
    overlap: Annotated[bool, Doc("Two of the chances can happen together.")]
    otherwise: Annotated[
        Fraction, Doc("The chance of none of them. Without overlap, it makes them up to 1.")
    ]
    ends_game: Annotated[bool, Doc("The action is sure to end the game, so ask before taking it.")]


class Advice(TypedDict):
    action: Action
    label: str
    text: Annotated[str, Doc("Why this action is best.")]
    assumes: Annotated[str, Doc("What the advice takes for granted, in whole sentences.")]


class Advised(TypedDict):
    advice: Advice | None


class Save(TypedDict):
    save: Annotated[str, Doc("It holds every secret, and the seed.")]


class Done(TypedDict):
    pass
