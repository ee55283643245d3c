"""Checks the guides that `flaneur operate` assigns against scipy's optimum, on simulated sheets.

    benches/python benches/guides.py [CITY]

It needs the release command, which FLANEUR may name. CITY is Monaco if not given.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

ROOT = Path(__file__).parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
COMMAND = os.environ.get("FLANEUR", TARGET / "release/flaneur")
CATEGORIES = "museum worship historic landmark art park viewpoint beach market entertainment food".split()
REQUEST = {"days": [{"date": "2027-05-11", "from": "09:00", "until": "18:00"}]}
# Tourists and guides. A group has up to 25, so guides are enough, too few and too many.
CASES = [(500, 20), (300, 7), (150, 30)]


def sheet(path: Path, stars: np.ndarray) -> Path:
    rows = [["name", *CATEGORIES], *([name, *row] for name, row in enumerate(stars))]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


def compare(city: Path, tourists: int, guides: int, folder: Path) -> tuple[int, int, int]:
    """The number of groups, and the total expertise of our assignment and of scipy's."""
    random = np.random.default_rng(tourists)
    interests, expertise = (random.integers(0, 6, (n, len(CATEGORIES))) for n in (tourists, guides))
    (folder / "day.json").write_text(json.dumps(REQUEST))
    sheets = ["--tourists", sheet(folder / "t.csv", interests), "--guides", sheet(folder / "g.csv", expertise)]
    printed = subprocess.check_output([COMMAND, "operate", city, folder / "day.json", *sheets, "--json"])
    groups = json.loads(printed)["groups"]
    tours = [group["trip"]["itinerary"]["days"][0]["stops"] for group in groups]
    visits = np.array([[sum(stop["category"] == c for stop in tour) for c in CATEGORIES] for tour in tours])
    worth = visits @ expertise.T
    ours = sum(row[int(group["guide"])] for row, group in zip(worth, groups) if group["guide"])
    return len(groups), ours, worth[linear_sum_assignment(worth, maximize=True)].sum()


def main() -> None:
    city = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "www/public/cities/monaco.flaneur"
    print("| Tourists | Guides | Groups | Expertise | scipy's optimum |\n|---|---|---|---|---|")
    for tourists, guides in CASES:
        with tempfile.TemporaryDirectory() as folder:
            groups, ours, best = compare(city, tourists, guides, Path(folder))
        print(f"| {tourists} | {guides} | {groups} | {ours} | {best} |")
        if ours != best:
            sys.exit("The assignment is not optimal.")


if __name__ == "__main__":
    main()
