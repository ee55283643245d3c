"""`exact` in WebAssembly beside CP-SAT, and the textbook solvers on the classic sets.

    benches/python benches/exact/main.py [cities] [tsiligirides] [textbook]

It needs `make pkg`. The last two parts read FLANEUR_DATA/orienteering. Times are CPU times.
"""

import argparse
import csv
import json
import os
from pathlib import Path
from statistics import mean, median

import circuit
from bridge import Bridge
from cities import city

TEXTBOOK = ["greedy", "ils", "grasp", "mcts", "aco", "recursive-greedy", "clip", "dp"]
# The published budgets of the three point sets.
BUDGETS = {
    1: [5, 10, 15, 20, 25, 30, 35, 40, 46, 50, 55, 60, 65, 70, 73, 75, 80, 85],
    2: [15, 20, 23, 25, 27, 30, 32, 35, 38, 40, 45],
    3: list(range(15, 115, 5)),
}


def cities(flaneur: Bridge, seeds: range, peer_seconds: float) -> None:
    print("| Simulated city | Stops | Optimum | exact | CP-SAT | Ratio |\n" + "|---" * 6 + "|")
    times = []
    for seed in seeds:
        problem = city(seed)
        ours = flaneur.solve(json.dumps(problem), "exact", 20)
        times.append(ours["seconds"])
        cells = [seed, len(ours["routes"][0]), ours["score"], f"{ours['seconds']:.2f} s", "", ""]
        if not ours["optimal"]:
            cells[2:4] = f"{ours['score']} to {ours['bound']}", f"over {cells[3]}"
        elif peer_seconds:
            peer = circuit.solve(problem, peer_seconds)
            if peer.worth > ours["score"] or (peer.is_optimal and peer.worth != ours["score"]):
                raise ValueError(f"city {seed}: CP-SAT has {peer}, and exact {ours}")
            over = "" if peer.is_optimal else "over "
            cells[4:] = f"{over}{peer.seconds:.1f} s", f"{over}{peer.seconds / times[-1]:.0f}"
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    quick = sum(time <= 1 for time in times)
    print(
        f"\nMedian {median(times):.2f} s, worst {max(times):.2f} s; {quick} of {len(times)} in 1 s\n"
    )


def tsiligirides(flaneur: Bridge, data: Path) -> None:
    times = []
    for number, budgets in BUDGETS.items():
        file = min((data / "classic").glob(f"tsiligirides_problem_{number}_*"))
        points = file.read_text().split("\n", 1)[1]
        answers = [flaneur.solve(f"{budget} 1\n{points}", "exact", 10) for budget in budgets]
        times += [answer["seconds"] for answer in answers if answer["optimal"]]
    proved = f"{len(times)} of {sum(map(len, BUDGETS.values()))} proved"
    print(f"Tsiligirides: {proved}, mean {mean(times):.3f} s, worst {max(times):.3f} s\n")


def textbook(flaneur: Bridge, data: Path, seconds: float) -> None:
    with (data / "best_known.csv").open() as table:
        rows = [row for row in csv.DictReader(table) if row["set"] == "classic"]
    print(f"| Solver | Mean gap on {len(rows)} classic files, in {seconds} s |\n|---|---|")
    for solver in TEXTBOOK:
        texts = ((data / "classic" / row["file"]).read_text() for row in rows)
        scores = [flaneur.solve(text, solver, seconds)["score"] for text in texts]
        gap = mean(1 - score / int(row["best_known"]) for score, row in zip(scores, rows))
        print(f"| {solver} | {gap:.2%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["cities", "tsiligirides", "textbook"])
    parser.add_argument("--cities", type=int, default=20)
    parser.add_argument("--first-city", type=int, default=200)
    parser.add_argument("--peer-seconds", type=float, default=20, help="0 leaves CP-SAT out")
    parser.add_argument("--seconds", type=float, default=1, help="for each textbook solver")
    given, flaneur, folder = parser.parse_args(), Bridge(), os.environ.get("FLANEUR_DATA")
    # The first calls also compile the module.
    for seed in (1000, 1001):
        flaneur.solve(json.dumps(city(seed)), "exact", 1)
    if "cities" in given.parts:
        seeds = range(given.first_city, given.first_city + given.cities)
        cities(flaneur, seeds, given.peer_seconds)
    if not folder:
        print("Set FLANEUR_DATA to run the classic sets too.")
        return
    if "tsiligirides" in given.parts:
        tsiligirides(flaneur, Path(folder, "orienteering"))
    if "textbook" in given.parts:
        textbook(flaneur, Path(folder, "orienteering"), given.seconds)


if __name__ == "__main__":
    main()
