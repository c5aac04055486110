"""A real call of every method. `python -m tests.vtt.real_calls` prints them as TypeScript.

Save that beside messages.d.ts, or give the module to import as an argument, and run tsc on it.
"""

import json
import sys

from tests.vtt.client import Client

EVERY_FORMAT = ["text", "markdown", "html", "dice_so_nice"]


def real_calls():
    """Each call's method, params and result, which `Client` has checked against the schema."""
    client, calls = Client(), []

    def call(method, **params):
        calls.append((method, params, client.call(method, **params)))
        return calls[-1][2]

    call("list")
    call("render", text="*hi*", render=["markdown"])
    call("roll", expression="4d6kh3[fire] - 1d4 + 1d100 + 4dF # hit", seed=1, render=EVERY_FORMAT)
    call("roll", expression="d6/4", seed=None, faces=None, dialect=None, render=None)
    call("roll", expression="d" + "9" * 17, seed="large")
    call("roll", expression="2d6", faces=[3])
    call("odds", expression="d4! + @bonus", variables={"bonus": 1}, render=["text"])
    call("solve", expression="2d6", score=">=7", table=True)
    call("solve", expression="d6", faces=[])
    call("game.start", game="supremacy", faces=[])
    at = {"session": call("game.start", game="john", seed=1)["session"]}
    view = call("game.view", **at)
    while not view["result"] and len(calls) < 36:
        seat = at | {"player": view["to_act"][0]}
        view = call("game.view", **seat, since=view["revision"])
        move = seat | {"action": view["actions"][-1]["action"]}
        call("game.preview", **move)
        call("game.advice", **seat)
        view = call("game.act", **move, revision=view["revision"], faces=[], render=EVERY_FORMAT)
        while needed := view["dice_needed"]:
            throw = {"player": needed["player"], "faces": [len(calls) % needed["sides"] + 1]}
            view = call("game.answer", **at, **throw, revision=view["revision"])
    call("game.undo", **at, revision=view["revision"], force=True)
    call("game.load", save=call("game.save", **at)["save"])
    call("game.close", **at)
    at = {"session": call("game.start", game="john", bots={"Ada": None})["session"]}
    call("game.bot", **at, revision=0)
    call("game.wait", **at, player="Ben", since=0)
    return calls


def as_typescript(module):
    lines = [f"import type {{ Methods, Result }} from {json.dumps(module)};"]
    for number, (method, params, result) in enumerate(real_calls()):
        name, sent = json.dumps(method), f"params{number}"
        lines += [
            f"export const {sent} = {json.dumps(params)} satisfies Methods[{name}][0];",
            f"export const result{number}: Result<{name}, typeof {sent}> = {json.dumps(result)};",
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(as_typescript(sys.argv[1] if sys.argv[1:] else "./messages.js"))
