"""Reads instance files and scores routes, with nothing in common with the solver."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from cases import Case

Point = tuple[float, ...]
Routes = list[list[int]]


@dataclass
class Rules:
    """Nodes are counted from 0 here, and from `first_number` in files and routes."""

    scores: list[int]
    leg: Callable[[int, int], float]
    limit: float
    routes: int
    start: int = 0
    end: int = 0
    first_number: int = 0
    # By node: the length of a visit, and its first and last beginning.
    visits: dict[int, tuple[int, int, int]] = field(default_factory=dict)

    @property
    def places(self) -> list[int]:
        return [node for node in range(len(self.scores)) if node not in (self.start, self.end)]

    def score(self, routes: Routes) -> int:
        """Raises ValueError if the routes break a rule."""
        used = [[number - self.first_number for number in route] for route in routes if route]
        visited = [node for route in used for node in route]
        if len(used) > self.routes:
            raise ValueError("too many routes")
        if len(set(visited) & set(self.places)) != len(visited):
            raise ValueError("a visit is repeated, or is to no place")
        for route in used:
            time = 0.0
            for origin, node in zip([self.start, *route], route):
                length, opens, closes = self.visits.get(node, (0, 0, math.inf))
                time = max(opens, time + self.leg(origin, node))
                if time > closes:
                    raise ValueError(f"node {node + self.first_number} has closed")
                time += length
            if time + self.leg(route[-1], self.end) > self.limit + 1e-9:
                raise ValueError("a route is too long")
        return sum(self.scores[node] for node in [self.start, *visited])


def read_rules(case: Case) -> Rules:
    lines = [words for line in case.path.read_text().splitlines() if (words := line.split())]
    if case.set == "oplib":
        return read_oplib(case.path.read_text().replace(":", " ").split(), case.routes)
    if case.set in ("toptw", "towns"):
        return read_windows([tuple(map(float, words)) for words in lines[2:]], case.routes)
    limit, rows = (lines[2][1], lines[3:]) if case.set == "top" else (lines[0][0], lines[1:])
    points = [(float(x), float(y)) for x, y, _ in rows]
    return Rules(
        scores=[int(row[2]) for row in rows],
        leg=lambda a, b: math.dist(points[a], points[b]),
        limit=float(limit),
        routes=case.routes,
        end=len(rows) - 1 if case.set == "top" else 1,
    )


def read_windows(rows: list[Point], routes: int) -> Rules:
    unit = 10 if all(x.is_integer() for row in rows for x in row[1:3]) else 100
    return Rules(
        scores=[int(row[4]) for row in rows],
        leg=lambda a, b: int(unit * math.dist(rows[a][1:3], rows[b][1:3]) + 1e-9),
        limit=round(unit * rows[0][-1]),
        routes=routes,
        visits={
            node: (round(unit * row[3]), round(unit * row[-2]), round(unit * row[-1]))
            for node, row in enumerate(rows)
        },
    )


def read_oplib(words: list[str], routes: int) -> Rules:
    def after(key: str, count: int = 1) -> list[str]:
        return words[words.index(key) + 1 :][:count]

    size, kind = int(after("DIMENSION")[0]), after("EDGE_WEIGHT_TYPE")[0]
    if kind == "EXPLICIT":
        lower = after("EDGE_WEIGHT_FORMAT") == ["LOWER_DIAG_ROW"]
        cells = [
            (a, b) for a in range(size) for b in (range(a + 1) if lower else range(a + 1, size))
        ]
        table = dict(zip(map(frozenset, cells), map(int, after("EDGE_WEIGHT_SECTION", len(cells)))))
    else:
        section = [float(word) for word in after("NODE_COORD_SECTION", 3 * size)]
        points = [tuple(section[at + 1 : at + 3]) for at in range(0, 3 * size, 3)]

    def leg(a: int, b: int) -> int:
        if a == b:
            return 0
        return (
            table[frozenset((a, b))] if kind == "EXPLICIT" else tsplib(kind, points[a], points[b])
        )

    depot = int(after("DEPOT_SECTION")[0]) - 1
    scores = [int(word) for word in after("NODE_SCORE_SECTION", 2 * size)[1::2]]
    return Rules(scores, leg, int(after("COST_LIMIT")[0]), routes, depot, depot, first_number=1)


def tsplib(kind: str, a: Point, b: Point) -> int:
    if kind == "GEO":
        (lat1, lon1), (lat2, lon2) = ([radians(x) for x in point] for point in (a, b))
        across = math.cos(lon1 - lon2)
        cosine = (1 + across) * math.cos(lat1 - lat2) - (1 - across) * math.cos(lat1 + lat2)
        return int(6378.388 * math.acos(min(1.0, cosine / 2)) + 1)
    squared = sum((p - q) ** 2 for p, q in zip(a, b))
    if kind == "EUC_2D":
        return math.floor(math.sqrt(squared) + 0.5)
    return math.ceil(math.sqrt(squared / 10 if kind == "ATT" else squared))


def radians(degrees_dot_minutes: float) -> float:
    minutes, degrees = math.modf(degrees_dot_minutes)
    return 3.141592 * (degrees + minutes * 5 / 3) / 180
