"""Mutation testing: do the tests notice a small fault put into the code?

    python tools/mutate.py [TARGET ...] [--sample N] [--seed S]

Each mutant is one changed operator, number or call in a temporary copy of the package. The mutator
is our own because the rules live in decorated classes and class-level defaults, and because a
seeded sample should stay the same sample where the code has not changed.
"""

from __future__ import annotations

import argparse
import ast
import copy
import hashlib
import os
import queue
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "tabledice"

ENGINE_TESTS = (
    "algorithms cards pool_changes loops fast_paths against_icepool mechanics sources central_law "
    "bad_input"
)
# The files to mutate, and the tests that should notice.
TARGETS = {
    "primitives": (["primitives.py"], ["engine/test_primitives.py", "engine/test_bad_input.py"]),
    "algorithms": (
        [
            f"{part}/{path.name}"
            for part in ("_math", "_odds")
            for path in sorted((PACKAGE / part).glob("[!_]*.py"))
        ],
        [f"engine/test_{name}.py" for name in ENGINE_TESTS.split()],
    ),
    **{
        game: ([f"games/{game}/**/*.py"], [f"games/{game}"])
        for game in ("exterminate", "john", "memre", "clobberin", "fourx")
    },
}
# Strategies are not rules.
SKIPPED_FILES = {"bots.py"}
# Estimates of cost decide when to refuse and which algorithm runs, never what the answer is.
COST = re.compile(
    r"spend|foresee|_?admit|keep|.*work|by_(passes|packing|recurrence)|each|passes|\w*bits"
    r"|multisets|_packs_well|_(SPARSE|PACKED_BITS|BATCH)"
)

SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult, ast.Mod: ast.FloorDiv, ast.Pow: ast.Mult,
    ast.LShift: ast.RShift, ast.RShift: ast.LShift, ast.And: ast.Or, ast.Or: ast.And,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.In: ast.NotIn, ast.NotIn: ast.In,
}  # fmt: skip
TWINS = [("min", "max"), ("any", "all"), ("at_least", "at_most"), ("above", "below")]
NAME_SWAPS = dict(TWINS) | {second: first for first, second in TWINS}


class Mutant(NamedTuple):
    path: Path
    node: ast.expr | ast.stmt
    replacement: ast.AST

    def source(self) -> bytes:
        lines = self.path.read_bytes().splitlines(keepends=True)
        node, text = self.node, ast.unparse(self.replacement)
        start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
        stop = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
        text = f"({text})" if isinstance(node, ast.expr) else text
        return b"".join(lines)[:start] + text.encode() + b"".join(lines)[stop:]

    def __str__(self) -> str:
        before, after = (ast.unparse(node)[:90] for node in (self.node, self.replacement))
        return f"{self.path.relative_to(PACKAGE)}:{self.node.lineno}: {before}  ->  {after}"


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    changed = copy.copy(node)
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign) and type(node.op) in SWAPS:
        changed.op = SWAPS[type(node.op)]()
        yield changed
    elif isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            operators = [*node.ops[:place], SWAPS[type(operator)](), *node.ops[place + 1 :]]
            yield ast.Compare(node.left, operators, node.comparators)
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.IfExp):
        yield ast.IfExp(node.test, node.orelse, node.body)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.Name) and node.id in NAME_SWAPS:
        yield ast.Name(NAME_SWAPS[node.id])
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        yield ast.Pass()


def name_of(node: ast.AST) -> str:
    """What a node calls, defines or assigns."""
    match node:
        case ast.Expr(ast.Call(named)) | ast.Call(named) | ast.Assign([named]):
            return ast.unparse(named).split(".")[-1]
        case ast.FunctionDef(name):
            return name
    return ""


def nodes(node: ast.AST, algorithm: bool) -> Iterator[ast.AST]:
    """Every node, less f-strings, `strict=` and an algorithm's estimates of cost."""
    if algorithm and COST.fullmatch(name_of(node)):
        return
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.keyword) and node.arg == "strict"):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from nodes(child, algorithm)


def sampled(patterns: list[str], size: int, seed: int) -> tuple[list[Mutant], int]:
    paths = {path for pattern in patterns for path in PACKAGE.glob(pattern)}
    mutants = [
        Mutant(path, node, replacement)
        for path in sorted(paths)
        if path.name not in SKIPPED_FILES
        for node in nodes(ast.parse(path.read_bytes()), path.parent.name == "_odds")
        for replacement in replacements(node)
    ]

    def lot(mutant: Mutant) -> bytes:
        line = mutant.path.read_bytes().splitlines()[mutant.node.lineno - 1]
        place = f"{seed} {mutant.node.col_offset} {ast.unparse(mutant.replacement)}"
        return hashlib.sha256(place.encode() + line).digest()

    return sorted(mutants, key=lot)[:size], len(mutants)


def tests_pass(folder: Path, tests: list[str], seconds: float) -> bool:
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider"]
    environment = os.environ | {
        "PYTHONPATH": str(folder),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        "HYPOTHESIS_PROFILE": "mutation",
    }
    paths = [f"tests/{test}" for test in tests]
    try:
        done = subprocess.run(
            command + paths, cwd=ROOT, env=environment, capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def survivors(mutants: list[Mutant], tests: list[str], workers: int) -> Iterator[Mutant]:
    with tempfile.TemporaryDirectory() as scratch:
        idle: queue.SimpleQueue[Path] = queue.SimpleQueue()
        for worker in range(workers):
            folder = Path(scratch, str(worker))
            shutil.copytree(PACKAGE, folder / PACKAGE.name)
            idle.put(folder)
        began = time.monotonic()
        if not tests_pass(folder, tests, 600):
            raise SystemExit("The tests fail with no mutant. Mend them first.")
        patience = 10 + 4 * (time.monotonic() - began)
        sources = [mutant.source() for mutant in mutants]

        def survives(mutant: Mutant, source: bytes) -> bool:
            folder = idle.get()
            path = folder / mutant.path.relative_to(PACKAGE.parent)
            original = path.read_bytes()
            replace(path, source, folder)
            survived = tests_pass(folder, tests, patience)
            replace(path, original, folder)
            idle.put(folder)
            return survived

        with ThreadPoolExecutor(workers) as threads:
            fates = zip(mutants, threads.map(survives, mutants, sources), strict=True)
            yield from (mutant for mutant, survived in fates if survived)


def replace(path: Path, source: bytes, folder: Path) -> None:
    path.write_bytes(source)
    # Python would reuse the bytecode of a file changed within the same second.
    for bytecode in (folder / "bytecode" / path.parent.relative_to("/")).glob(f"{path.stem}.*"):
        bytecode.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", help=f"any of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--sample", type=int, default=50, help="mutants for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)!r}; choose from {', '.join(TARGETS)}")
    # A mutant may build a number without end.
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

    died = tried = 0
    for name in options.targets or TARGETS:
        patterns, tests = TARGETS[name]
        mutants, population = sampled(patterns, options.sample, options.seed)
        killed = len(mutants)
        for survivor in survivors(mutants, tests, options.workers):
            print(f"  survived: {survivor}", flush=True)
            killed -= 1
        share = killed / len(mutants)
        print(f"{name}: {killed} of {len(mutants)} died ({share:.0%}), sampled from {population}")
        died, tried = died + killed, tried + len(mutants)
    print(f"In all: {died} of {tried} died ({died / tried:.0%}). The aim is 90%.")
    return int(died < 0.9 * tried)


if __name__ == "__main__":
    sys.exit(main())
