"""Which files are measured, and the families that their results are averaged in."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

SETS = ("toptw", "top", "classic", "oplib")


@dataclass(frozen=True)
class Case:
    set: str
    path: Path
    routes: int
    best_known: int | None

    @property
    def family(self) -> str:
        if self.set != "oplib":
            return self.set
        found = re.search(r"DIMENSION\s*:\s*(\d+)", self.path.read_text())
        nodes = int(found[1]) if found else 0
        return "oplib-small" if nodes <= 400 else "oplib-medium" if nodes <= 1500 else "oplib-large"


def read_cases(table: Path, folder: Path) -> list[Case]:
    """`table` has the columns set, file, routes and best_known; files are in `folder`/set/."""
    with table.open(newline="") as rows:
        return [
            Case(
                row["set"],
                folder / row["set"] / row["file"],
                int(row["routes"]),
                int(row["best_known"]),
            )
            for row in csv.DictReader(rows)
            if row["set"] in SETS
        ]
