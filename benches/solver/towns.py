"""Simulated problems shaped like a city trip, written as time-window files."""

import random
from pathlib import Path

from cases import Case

DAY_MINUTES = 540
SIZES = (80, 150, 220, 300)


def town(places: int, seed: int) -> str:
    """Places in a few quarters, one in twelve of them famous. Units are minutes on foot."""
    draw = random.Random(seed)
    quarters = [(draw.gauss(0, 16), draw.gauss(0, 16), draw.uniform(2, 7)) for _ in range(6)]
    lines = [f"4 1 {places} 1", "0 0", f"0 0.50 0.50 0 0 0 0 0 {DAY_MINUTES}"]
    for number in range(1, places + 1):
        x, y, spread = draw.choice(quarters)
        famous = draw.random() < 1 / 12
        minutes = draw.choice((30, 45, 60, 90, 120) if famous else (5, 10, 15, 20, 30, 45, 60))
        score = round(
            minutes**0.7 * (draw.uniform(8, 20) if famous else draw.lognormvariate(0.6, 0.5))
        )
        opens, closes = 0, DAY_MINUTES
        if minutes >= 20 and draw.random() < 0.8:
            opens, closes = draw.choice((0, 30, 60, 120)), draw.choice((300, 420, 480, 540))
        position = f"{draw.gauss(x, spread):.2f} {draw.gauss(y, spread):.2f}"
        lines.append(f"{number} {position} {minutes} {score} 0 0 {opens} {closes - minutes}")
    return "\n".join(lines) + "\n"


def write_towns(folder: Path, seed: int) -> list[Case]:
    """One town for each size and each of 1 to 4 days. None has a best known score."""
    cases = []
    for places in SIZES:
        for days in range(1, 5):
            path = folder / f"town-{places}-{days}.txt"
            path.write_text(town(places, seed * 10_000 + places * 10 + days))
            cases.append(Case("towns", path, days, None))
    return cases
