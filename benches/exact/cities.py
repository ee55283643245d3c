"""Seeded, simulated one-day city problems, in the JSON form of the crate's `Problem`."""

import math
import random
from typing import Any

Problem = dict[str, Any]

MINUTE, HOUR = 60, 3600
METRES_PER_SECOND = 1.25
DETOUR = 1.25
SECONDS_PER_METRE_CLIMBED = 6
VISIT_MINUTES = [5, 5, 10, 10, 15, 20, 20, 30, 30, 45, 60, 90]
SAME_CATEGORY = [0, 0, -15, -35, -60, -90, -120]


def city(seed: int, places: int = 30) -> Problem:
    """Clustered places on a slope, a few of them famous. Node 0 is the hotel.

    Every problem has opening hours, categories with diminishing returns and a price on travel;
    odd seeds add two must-sees and a lunch at one of three places.
    """
    draw = random.Random(seed)
    centres = [(draw.uniform(0, 2200), draw.uniform(0, 2200)) for _ in range(4)]
    around = draw.choices(centres, k=places + 1)
    points = [(draw.gauss(x, 280), draw.gauss(y, 280)) for x, y in around]
    heights = [0.03 * y + draw.uniform(0, 10) for _, y in points]

    def walk(a: int, b: int) -> int:
        level = math.dist(points[a], points[b]) * DETOUR / METRES_PER_SECOND
        return round(level + SECONDS_PER_METRE_CLIMBED * max(0, heights[b] - heights[a]))

    size = places + 1
    nodes = [{"score": 0, "service": 0, "windows": None}] + [sight(draw) for _ in range(places)]
    sights, sets = list(range(1, size)), []
    if seed % 2:
        sights, tables = sights[:-3], sights[-3:]
        for table in tables:
            nodes[table] = {"score": 60, "service": HOUR, "windows": [window(12, 14, 0)]}
        sets.append(node_set(tables, least=1, most=1))
        sets += [node_set([wanted], least=1) for wanted in draw.sample(sights, 2)]
    category = {place: draw.randrange(6) for place in sights}
    for kind in range(6):
        sets.append(node_set([p for p in sights if category[p] == kind], bonuses=SAME_CATEGORY))
    day = {"start": 0, "end": 0, "from": 9 * HOUR, "until": 18 * HOUR}
    cells = [walk(a, b) for a in range(size) for b in range(size)]
    return {
        "nodes": nodes,
        "travel": {"Table": {"size": size, "cells": cells}},
        "routes": [day | {"beginning": [], "conditions": None}],
        "sets": sets,
        "budgets": [],
        "orders": [],
        "objective": {"travel_price": 40, "evenness": 0, "group": None},
        "conditions": [],
    }


def sight(draw: random.Random) -> dict[str, Any]:
    minutes = draw.choice(VISIT_MINUTES)
    fame = draw.uniform(2, 4) if draw.random() < 0.15 else draw.uniform(0.6, 1.6)
    hours = window(draw.choice([8, 9, 10, 10, 11]), draw.choice([16, 17, 18, 19]), minutes)
    return {
        "score": round(22 * fame * math.sqrt(minutes + 10)),
        "service": minutes * MINUTE,
        "windows": [hours] if minutes >= 20 else None,
    }


def window(opens: int, closes: int, minutes: int) -> dict[str, Any]:
    return {"route": None, "earliest": opens * HOUR, "latest": closes * HOUR - minutes * MINUTE}


def node_set(nodes: list[int], **rules: Any) -> dict[str, Any]:
    usual = {"scope": "Tour", "least": 0, "priority": 1, "most": None, "bonuses": []}
    return usual | {"nodes": nodes} | rules
