#!/usr/bin/env python3
"""Scores the methods on real visits, and plans by every one of them.

Usage: FLANEUR_DATA=FOLDER benches/methods/main.py [PART...]
PART is accuracy, perstour, elsewhere, table or plans; all of them by default. FOLDER holds
visits/{cikm16,ijcai15,sigir17,melbourne-242,foursquare-tokyo,tripbuilder}. FLANEUR names another
build of the command. It prints the tables of docs/evaluation.md and docs/methods.md.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FLANEUR = os.environ.get("FLANEUR", ROOT / "target/release/flaneur")
VISITS = Path(os.environ["FLANEUR_DATA"]) / "visits"
CITIES = ["Edinburgh", "Glasgow", "Melbourne", "Osaka", "Toronto"]
# The public Flickr sets show the camera's clock in this zone, whatever the city.
FLICKR = ["--clock-zone", "Australia/Melbourne"]

Json = dict[str, Any]
Options = list[str | Path]


def flaneur(*words: str | Path, given: str | None = None) -> Any:
    done = subprocess.run([FLANEUR, *words, "--json"], input=given, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, words))}: {done.stderr}")
    return json.loads(done.stdout)


def files(folder: str, pois: str, trips: str) -> Options:
    return ["--pois", VISITS / folder / pois, "--trips", VISITS / folder / trips]


def cikm(city: str) -> Options:
    return files("cikm16", f"poi-{city[:4]}.csv", f"traj-{city[:4]}.csv") + FLICKR


def evaluate(data: Options, methods: str, *options: str) -> dict[str, Json]:
    found = flaneur("evaluate", *data, "--method", methods, *options)
    return {result["method"]: result | {"trips": found["trips"]} for result in found["results"]}


def mean(result: Json, metric: str) -> float:
    return result["scores"][metric]["mean"]


def cell(*results: Json, digits: int = 3) -> str:
    means = (fmean(mean(result, metric) for result in results) for metric in ("f1", "pairsF1"))
    return " / ".join(f"{value:.{digits}f}" for value in means)


def row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*labels: str) -> None:
    print()
    row(labels)
    print("|---" * len(labels) + "|")


def by_city(label: str, method: str, *options: str) -> list[Json]:
    results = [evaluate(cikm(city), method, *options)[method] for city in CITIES]
    row([label, *map(cell, results), cell(*results, digits=4)])
    return results


def accuracy() -> None:
    header("F1 / pairs-F1", *CITIES, "Mean")
    by_city("`random`", "random")
    by_city("`popularity`", "popularity")
    wall, cpu = time.perf_counter(), os.times()
    results = by_city("`flaneur`", "flaneur")
    wall, cpu = time.perf_counter() - wall, sum(os.times()[2:4]) - sum(cpu[2:4])
    errors = [result["scores"]["f1"]["standardError"] for result in results]
    overall = sum(error**2 for error in errors) ** 0.5 / len(errors)
    row(["Standard error of its F1", *(f"{error:.3f}" for error in [*errors, overall])])
    print(f"\nLeave-one-out of `flaneur` on all five: {wall:.1f} s, CPU {cpu:.1f} s")


def perstour() -> None:
    header("F1 / pairs-F1", *CITIES, "Mean")
    by_city("`perstour`, by length", "perstour")
    by_city("`perstour`, by cost", "perstour", "--query", "cost")
    timed = by_city("`perstour`, by time", "perstour", "--query", "time")
    real = [fmean(len(trip["route"]) for trip in result["trips"]) for result in timed]
    row(["Places, real and given", *(f"{n:.1f}, {mean(r, 'places'):.1f}" for n, r in zip(real, timed)), ""])
    bare = [fmean(4 / (2 + len(trip["route"])) for trip in result["trips"]) for result in timed]
    row(["F1 of the two ends alone", *(f"{f1:.3f}" for f1 in [*bare, fmean(bare)])])
    by_city("`flaneur`, by time", "flaneur", "--query", "time")


def elsewhere() -> None:
    sets = {
        "Hollywood Studios": files("sigir17", "POI-disHolly.csv", "userVisits-disHolly-allPOI.csv"),
        "Magic Kingdom": files("sigir17", "POI-MagicK.csv", "userVisits-MagicK-allPOI.csv"),
        "Disneyland": files("sigir17", "POI-disland.csv", "traj-disland.csv"),
        "Melbourne, 242 places": files("melbourne-242", "POI-Melb.csv", "userVisits-Melb-allPOI.csv"),
        "Tokyo": files("foursquare-tokyo", "poi-TKY.csv", "traj-TKY.csv"),
    }
    for city in ("Pisa", "Florence", "Rome"):
        sets[city] = files(f"tripbuilder/{city.lower()}", "pois-clusters.txt", "trajectories.txt")
    header("F1 / pairs-F1", "Trips", "`popularity`", "`flaneur`", "Gain in F1")
    for name, data in sets.items():
        found = evaluate(data, "popularity,flaneur", "--sample", "1000")
        ours, usual = found["flaneur"], found["popularity"]
        error = (ours["behind"] or usual["behind"])["standardError"]
        gain = f"{mean(ours, 'f1') - mean(usual, 'f1'):+.3f} ± {error:.3f}"
        row([name, len(ours["trips"]), cell(usual), cell(ours), gain])


def table() -> None:
    lengths = [evaluate(cikm(city), "all") for city in CITIES]
    times = [evaluate(cikm(city), "all", "--query", "time", "--sample", "100") for city in CITIES]
    header("Method", "By length", "By time")
    for name in sorted(lengths[0], key=lambda name: -sum(mean(c[name], "f1") for c in lengths)):
        row([f"`{name}`", *(cell(*(city[name] for city in cities)) for cities in (lengths, times))])


def plans() -> None:
    """A day in Edinburgh, made of its real places and visits, for its most travelled visitor."""
    data = files("ijcai15", "POI-Edin.csv", "userVisits-Edin-allPOI.csv")
    with (VISITS / "cikm16/traj-Edin.csv").open() as rows:
        users = [visit["userID"] for visit in csv.DictReader(rows)]
    user = max(sorted(set(users)), key=users.count)
    day = {"days": [{"date": "2027-05-11", "from": "09:00", "until": "18:00"}]}
    tastes = [{"museum": 5, "park": 1}, {"park": 5, "museum": 1}, {"historic": 5}]
    party = {"members": [{"name": name, "interests": own} for name, own in zip("ABC", tastes)]}
    header("Method or solver", "Stops", "Kilometres", "Seconds", "Least satisfaction")
    with tempfile.TemporaryDirectory() as folder:
        city = Path(folder) / "edinburgh.flaneur"
        flaneur("mine", data[1], data[3], *FLICKR, "-o", city)
        sections = {method["name"]: method["section"] for method in flaneur("methods")}
        runs = [["--method", name, *data, *FLICKR, "--user", user] for name in sections]
        solvers = "auto lns exact greedy ils grasp mcts aco recursive-greedy clip dp".split()
        for options in runs + [["--solver", name] for name in solvers]:
            request = json.dumps(day | {"group": party} if sections.get(options[1]) == "4" else day)
            began = time.perf_counter()
            plan = flaneur("plan", city, "-", *options, given=request)
            seconds, stops = time.perf_counter() - began, plan["days"][0]["stops"]
            if not stops or '"broken"' in json.dumps(plan):
                sys.exit(f"{options[1]} made no sound plan")
            label = f"`{options[1]}`" + (f", score {plan['score']:,}" if "--solver" in options else "")
            shares = [member["satisfaction"] for member in plan.get("members", [])]
            least = f"{min(shares):.0%}" if shares else ""
            row([label, len(stops), f"{plan['metres'] / 1000:.1f}", f"{seconds:.2f}", least])


PARTS = {part.__name__: part for part in (accuracy, perstour, elsewhere, table, plans)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
