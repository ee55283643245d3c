"""Replays queue-aware and queue-blind plans under real waits."""

import csv
import datetime
import statistics
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from command import DATA, Json, minute, pack, plan_day, scratch

# Minutes, by a stop and the hour of joining its queue.
Waits = Callable[[Json, int], float]
HOURS = ("09:00", "18:00")


def replay(day: Json, waits: Waits, until: str) -> tuple[int, float]:
    """The rides had and the minutes queued. A ride that would end too late is skipped."""
    now, rides, queued = float(minute(day["depart"])), 0, 0.0
    for stop in day["stops"]:
        now += stop["leg"]["minutes"]
        wait = waits(stop, int(now // 60))
        if now + wait + stop["minutes"] <= minute(until):
            now, rides, queued = now + wait + stop["minutes"], rides + 1, queued + wait
    return rides, queued


def report(title: str, pairs: list[list[tuple[int, float]]]) -> None:
    print(f"{title}, {len(pairs)} days")
    for name, days in zip(["by the hour", "by the mean wait", "blind"], zip(*pairs)):
        rides, queued = (statistics.mean(column) for column in zip(*days))
        print(
            f"  {name:17}{rides:5.1f} rides, {queued:4.0f} min queued, {queued / rides:3.0f} a ride"
        )


def flat(name: str, means: dict[str, list[float]], column: str) -> Path:
    rows = (f'"{key}",12,{statistics.mean(waits)}\n' for key, waits in means.items())
    return scratch(name, f"{column},hour,minutes\n" + "".join(rows))


def plans(hourly: Path, mean: Path, date: str, hours: tuple[str, str], seed: int) -> list[Json]:
    cases = [(hourly, False), (mean, False), (hourly, True)]
    return [plan_day(city, date, *hours, seed=seed, ignoreQueues=blind) for city, blind in cases]


def magic_kingdom() -> None:
    """Planned and replayed on one table of means, so it shows the search and not the forecast."""
    folder = DATA / "visits/sigir17"
    table = folder / "queueTimes-MagicK.csv"
    rows = list(csv.DictReader(table.open(), delimiter=";"))
    waits = {(row["poiID"], int(row["hour"])): float(row["avgQueueTime"]) / 60 for row in rows}
    means = defaultdict(list)
    for (ride, hour), wait in waits.items():
        if 9 <= hour < 18:
            means[ride].append(min(wait, 360))
    places = ("--places", folder / "POI-MagicK.csv")
    cities = [
        pack(path.stem, *places, "--queues", path) for path in (table, flat("k.csv", means, "id"))
    ]

    def real(stop: Json, hour: int) -> float:
        return waits[stop["id"], hour % 24]

    days = [plans(*cities, "2027-05-11", HOURS, seed) for seed in range(5)]
    report("Magic Kingdom", [[replay(day, real, HOURS[1]) for day in three] for three in days])


def posted_waits() -> None:
    """Learned on the even weeks of 2018, and replayed on the posted waits of days in odd weeks.

    The seven rides are from two parks, so their places in one park are simulated.
    """
    waits: dict[str, dict[tuple[str, int], float]] = defaultdict(dict)
    for row in csv.DictReader((DATA / "visits/ride-waits/touringplans-2018-hourly.csv").open()):
        if row["wait_minutes_posted_avg"]:
            when = row["attraction_name"], int(row["wait_hour"])
            waits[row["park_date"]][when] = float(row["wait_minutes_posted_avg"])
    rides = sorted({ride for day in waits.values() for ride, _ in day})
    week = {date: datetime.date.fromisoformat(date).isocalendar().week for date in waits}
    learned = [(d, *when, w) for d in waits if week[d] % 2 == 0 for when, w in waits[d].items()]
    table = "date,place,hour,minutes\n" + "".join(f'{d},"{r}",{h},{w}\n' for d, r, h, w in learned)
    means = {r: [w for _, other, h, w in learned if other == r and 9 <= h < 18] for r in rides}
    spots = (f'"{r}",{28.4 + i % 3 / 500},{-81.6 + i // 3 / 500},10\n' for i, r in enumerate(rides))
    places = ("--places", scratch("rides.csv", "name,lat,lon,minutes\n" + "".join(spots)))
    tables = scratch("posted.csv", table), flat("p.csv", means, "place")
    cities = [pack(path.stem, *places, "--queues", path) for path in tables]
    whole = [d for d in waits if all((r, h) in waits[d] for r in rides for h in range(9, 18))]
    days = []
    for date in [date for date in whole if week[date] % 2 == 1]:

        def real(stop: Json, hour: int, date: str = date) -> float:
            return waits[date][stop["name"], min(hour, 17)]

        days.append([replay(day, real, HOURS[1]) for day in plans(*cities, date, HOURS, 0)])
    report("Posted waits of held-out days", days)


if __name__ == "__main__":
    magic_kingdom()
    posted_waits()
