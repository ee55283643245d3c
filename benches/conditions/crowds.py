"""Learns Melbourne's crowds on 1 to 21 March 2014, and replays plans on the counts of the rest."""

import csv
import datetime
import math
import statistics

from command import DATA, Json, minute, pack, plan_day, scratch

FOLDER = DATA / "visits/melbourne-pedestrians"
SENSOR_METRES = 200

Counts = dict[tuple[str, str, int], int]


def metres(stop: Json, sensor: Json) -> float:
    east = (stop["lon"] - float(sensor["Longitude"])) * math.cos(math.radians(stop["lat"]))
    return 111_195 * math.hypot(stop["lat"] - float(sensor["Latitude"]), east)


def met(day: Json, sensors: list[Json], counts: Counts) -> list[int]:
    """People an hour at the nearest sensor, for each minute of a visit."""
    people = []
    for stop in day["stops"]:
        sensor = min(sensors, key=lambda sensor: metres(stop, sensor))["Sensor ID"]
        minutes = range(minute(stop["begin"]), minute(stop["leave"]))
        people += [counts[sensor, day["date"], now // 60] for now in minutes]
    return people


def main() -> None:
    rows = list(csv.DictReader((FOLDER / "pedestriancounts-2014-03.csv").open()))
    for row in rows:
        row["Date"] = str(datetime.datetime.strptime(row["Date"], "%d-%b-%Y").date())
    counts = {(r["SensorID"], r["Date"], int(r["Hour"])): int(r["PedestrianCount"]) for r in rows}
    dates = [f"2014-03-{day}" for day in range(22, 32)]
    positions = FOLDER / "Pedestrian_sensor_locations.csv"
    sensors = [
        sensor
        for sensor in csv.DictReader(positions.open())
        if all(
            (sensor["Sensor ID"], date, hour) in counts for date in dates for hour in range(9, 18)
        )
    ]
    known = {sensor["Sensor ID"] for sensor in sensors}
    learned = [
        f"{s},{d},{h},{n}\n" for (s, d, h), n in counts.items() if d < dates[0] and s in known
    ]
    table = scratch("counts.csv", "sensor id,date,hour,count\n" + "".join(learned))

    # Only places beside a sensor, as nothing can be said of the others.
    pois = csv.DictReader((DATA / "visits/melbourne-242/POI-Melb.csv").open(), delimiter=";")
    spots = [{"name": p["poiName"], "lat": float(p["lat"]), "lon": float(p["long"])} for p in pois]
    near = [spot for spot in spots if any(metres(spot, s) < SENSOR_METRES - 5 for s in sensors)]
    lines = (f'"{spot["name"]}",{spot["lat"]},{spot["lon"]}\n' for spot in near)
    places = scratch("melbourne.csv", "name,lat,lon\n" + "".join(lines))
    city = pack("melbourne", "--places", places, "--crowds", table, "--crowds", positions)

    print(f"Melbourne, {len(near)} places, {len(dates)} held-out days")
    for quiet in (0, 0.25, 0.5, 1):
        days = [plan_day(city, date, "09:00", "18:00", quiet=quiet) for date in dates]
        people = [count for day in days for count in met(day, sensors, counts)]
        stops = statistics.mean(len(day["stops"]) for day in days)
        crowded = sum(count >= 2000 for count in people) / len(days)
        print(
            f"  quiet {quiet:4}: {stops:4.1f} stops, {statistics.mean(people):5.0f} people an hour, "
            f"{crowded:3.0f} min a day among 2,000 or more"
        )


if __name__ == "__main__":
    main()
