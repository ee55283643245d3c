"""Plays days that are held to a 90% chance in numpy, from their itineraries alone."""

import numpy as np
from command import DATA, Json, minute, pack, plan_day

PLAYS = 100_000
TRAVEL, VISITS = 0.2, 0.25


def play(day: Json, until: str, random: np.random.Generator) -> tuple[float, list[float]]:
    """A stop with a planned wait opens at its planned time. Any other is taken to be open."""

    def vary(minutes: int, spread: float) -> np.ndarray:
        variance = np.log1p(spread**2)
        return minutes * random.lognormal(-variance / 2, np.sqrt(variance), PLAYS)

    now, made = np.full(PLAYS, float(minute(day["depart"]))), []
    for stop in day["stops"]:
        now += vary(stop["leg"]["minutes"], TRAVEL)
        if stop.get("booked"):
            made.append(float(np.mean(now <= minute(stop["begin"]))))
        if stop["waitMinutes"] or stop.get("booked"):
            now = np.maximum(now, minute(stop["begin"]))
        now += vary(stop["minutes"], VISITS)
    return float(np.mean(now + vary(day["return"]["minutes"], TRAVEL) <= minute(until))), made


def main() -> None:
    random, pairs, lost = np.random.default_rng(1), [], []
    for name in ("porto", "aachen", "malta", "moscow"):
        city = pack(name, DATA / f"cities/{name}.osm.pbf")
        for until in ("13:00", "16:00", "18:00"):
            free = plan_day(city, "2027-05-11", "09:00", until)
            stop = free["stops"][len(free["stops"]) // 2]
            for bookings in (
                [],
                [{"place": stop["id"], "date": "2027-05-11", "at": stop["begin"]}],
            ):
                wishes = {"uncertainty": {"leastChance": 0.9}, "bookings": bookings}
                day = plan_day(city, "2027-05-11", "09:00", until, **wishes)
                finish, made = play(day, until, random)
                stated = [stop["chance"] for stop in day["stops"] if stop.get("booked")]
                pairs += zip([day["chance"], *stated], [finish, *made])
                lost.append(len(free["stops"]) - len(day["stops"]))
    stated, found = np.array(pairs).T
    errors = 100 * np.abs(stated - found)
    print(
        f"{len(pairs)} chances on {len(lost)} days held to 90%: stated {stated.min():.0%} to "
        f"{stated.max():.0%}, median {np.median(stated):.0%}; simulated at least {found.min():.1%}; "
        f"off by {errors.mean():.2f} points, at worst {errors.max():.2f}; {np.mean(lost):.1f} stops fewer"
    )


if __name__ == "__main__":
    main()
