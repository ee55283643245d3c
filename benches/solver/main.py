"""Measures lns in WebAssembly, alone and beside its peers. Every route is checked by the referee."""

import argparse
import csv
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from cases import Case, read_cases
from peers import PEERS, Whole
from plot import Curves, draw
from referee import read_rules
from towns import write_towns
from wasm import Flaneur

OUTPUT = Path("target/bench")
SECONDS = {"oplib-medium": 3.0, "oplib-large": 30.0}
SEEDS = (1, 2, 3)
OUR_TIMES = (0.01, 0.02, 0.1, 1.0)
PEER_TIMES = (0.1, 1.0, 8.0, 10.0)


def gap(score: float, best: float) -> float:
    return 100 * (best - score) / best if best else 0.0


def print_table(title: str, header: list[str], rows: Iterable[list[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def families(flaneur: Flaneur, cases: list[Case], limit: float | None) -> None:
    grouped: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        grouped[case.family].append(case)

    def row(family: str) -> list[object]:
        seconds = limit or SECONDS.get(family, 1.0)
        runs = [flaneur.solve(case, seconds) for case in grouped[family]]
        gaps = [gap(run.score, case.best_known or 0) for run, case in zip(runs, grouped[family])]
        capped = mean(max(0.0, one) for one in gaps)
        counts = [sum(one == 0 for one in gaps), sum(one < 0 for one in gaps)]
        limits = [max(run.seconds for run in runs), round(runs[-1].megabytes)]
        return [family, len(runs), seconds, mean(gaps), capped, max(gaps), *counts, *limits]

    header = [
        "Family",
        "Cases",
        "Seconds",
        "Mean gap %",
        "Beaten as 0",
        "Worst",
        "Matched",
        "Beaten",
    ]
    order = sorted(grouped, key=lambda family: SECONDS.get(family, 1.0))
    print_table("Whole families", [*header, "Longest call", "MB"], map(row, order))


def side_by_side(flaneur: Flaneur, cases: list[Case]) -> None:
    """Where no best is known, it is the best score of this run."""
    gaps: dict[tuple[str, str, float], list[float]] = defaultdict(list)
    for case in cases:
        rules = read_rules(case)
        scores = {
            ("Flaneur", t): [flaneur.solve(case, t, s).score for s in SEEDS] for t in OUR_TIMES
        }
        whole = Whole(rules)
        for peer, run in PEERS.items():
            trail = run(whole, max(PEER_TIMES), 1)
            scores |= {(peer, t): [rules.score(trail.at(t))] for t in PEER_TIMES}
        best = case.best_known or max(map(max, scores.values()))
        for (solver, seconds), found in scores.items():
            gaps[case.set, solver, seconds].append(gap(mean(found), best))
    curves: Curves = defaultdict(lambda: defaultdict(dict))
    for (name, solver, seconds), values in gaps.items():
        curves[name][solver][seconds] = mean(values)
    times = sorted({*OUR_TIMES, *PEER_TIMES})
    rows: list[list[object]] = [
        [name, solver, *(curve.get(seconds, "") for seconds in times)]
        for name, solvers in curves.items()
        for solver, curve in solvers.items()
    ]
    print_table("Side by side: mean gap %", ["Set", "Solver", *(f"{t:g} s" for t in times)], rows)
    draw(curves, OUTPUT / "gap-against-time.svg")


def against_record(flaneur: Flaneur, cases: list[Case], record: Path, peer: str) -> None:
    """Gives Flaneur a tenth of the time that `record` has for `peer`."""
    with record.open(newline="") as table:
        recorded = [row for row in csv.DictReader(table) if row["peer"] == peer]

    def rows() -> Iterable[list[object]]:
        for case in cases:
            if theirs := [row for row in recorded if row["file"] == case.path.name]:
                best, seconds = case.best_known or 0, mean(float(r["wall_seconds"]) for r in theirs)
                ours = mean(flaneur.solve(case, seconds / 10, seed).score for seed in range(1, 11))
                their_gap = gap(mean(int(row["score"]) for row in theirs), best)
                yield [case.path.stem, seconds, their_gap, seconds / 10, gap(ours, best)]

    header = ["Case", f"{peer} seconds", "gap %", "Flaneur seconds", "gap %"]
    print_table(f"Against {peer}'s record", header, rows())


def sample(cases: list[Case]) -> list[Case]:
    """Eight evenly spaced cases of each set that peers can take."""
    sets = [
        [c for c in cases if c.set == name and c.family != "oplib-large"]
        for name in ("oplib", "toptw", "top")
    ]
    return [
        members[(2 * at + 1) * len(members) // 16] for members in sets if members for at in range(8)
    ]


def main() -> None:
    parts = ["families", "peers", "record"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="default: all")
    parser.add_argument("--every", type=int, default=1, metavar="K", help="take every Kth case")
    parser.add_argument("--family", action="append", help="such as top or oplib-large")
    parser.add_argument("--seconds", type=float, help="replaces each family's own limit")
    options = parser.parse_args()
    wanted = options.only or parts
    OUTPUT.mkdir(parents=True, exist_ok=True)

    cases: list[Case] = []
    suite: list[Case] = []
    if data := os.environ.get("FLANEUR_DATA"):
        folder = Path(data) / "orienteering"
        cases = read_cases(folder / "best_known.csv", folder)
        listed = os.environ.get("FLANEUR_SUITE")
        suite = read_cases(Path(listed), folder) if listed else sample(cases)
    else:
        print("FLANEUR_DATA is not set, so only simulated towns are measured.")
    towns = write_towns(OUTPUT, seed=1)

    flaneur = Flaneur()
    # The first calls run while the engine's optimising compiler is still at work.
    for case in [towns[0], *(c for c in suite if c.set == "top")][:2]:
        flaneur.solve(case, 0.3)
    if "peers" in wanted:
        side_by_side(flaneur, [*suite, *towns][:: options.every])
    if "record" in wanted and (record := os.environ.get("FLANEUR_RECORD")):
        against_record(flaneur, suite[:: options.every], Path(record), "ea4op")
    if "families" in wanted and cases:
        chosen = [case for case in cases if case.family in (options.family or [case.family])]
        families(flaneur, chosen[:: options.every], options.seconds)


if __name__ == "__main__":
    main()
