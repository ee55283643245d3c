#!/usr/bin/env python3
"""Times `flaneur pack` beside `osmium export`, and `flaneur places` on long lists.

Usage: FLANEUR_DATA=FOLDER benches/import/run.py [FLANEUR]
FOLDER holds cities/aachen.osm.pbf and any other extracts. Needs osmium-tool.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
RUNS = 7
COPIES = 10
LIST_LENGTH = 30_000


class Timing(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:6.3f} s, CPU {self.cpu:6.3f} s, {self.megabytes:4.0f} MB"


def once(command: list[str | Path]) -> Timing:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Timing(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(*command: str | Path) -> Timing:
    return Timing(*map(statistics.median, zip(*(once(list(command)) for _ in range(RUNS)))))


def tiled(extract: Path, folder: Path) -> Path:
    """Ten copies side by side, with ids of their own. Their streets do not join."""
    text, large = folder / "one.opl", folder / "large.osm.pbf"
    subprocess.run(["osmium", "cat", extract, "-o", text, "-f", "opl,add_metadata=false"], check=True)
    copies = folder / "copies.opl"
    with copies.open("w") as out:
        for copy in range(COPIES):
            shift = {"x": copy % 2 * 0.123, "y": copy // 2 * 0.05}
            for line in text.open():
                line = re.sub(r"(^| [NM]|,)([nwr])(?=\d+(?:[ ,@]|$))", rf"\g<1>\g<2>{copy + 10}", line)
                out.write(re.sub(r" ([xy])([\d.]+)", lambda m: f" {m[1]}{float(m[2]) + shift[m[1]]:.7f}", line))
    subprocess.run(["osmium", "sort", copies, "-o", large, "-f", "pbf,add_metadata=false"], check=True)
    return large


def simulated_lists(folder: Path) -> list[Path]:
    draw = random.Random(1)
    rows = [
        (f"Place {n}", draw.uniform(50.75, 50.79), draw.uniform(6.03, 6.14), f"Tu-Su {draw.randint(8, 11):02}:00-18:00")
        for n in range(LIST_LENGTH)
    ]
    point = '{{"geometry":{{"type":"Point","coordinates":[{2},{1}]}},"properties":{{"name":"{0}","hours":"{3}"}}}}'
    mark = "<Placemark><name>{0}</name><Point><coordinates>{2},{1}</coordinates></Point></Placemark>"
    angle = lambda x: f"{int(x)}°{x % 1 * 60:.3f}′"  # noqa: E731
    texts = {
        "list.csv": "name,lat,lon,hours\n" + "\n".join("{},{},{},{}".format(*row) for row in rows),
        "degrees.csv": "name;position\n" + "\n".join(f"{row[0]};{angle(row[1])} N {angle(row[2])} E" for row in rows),
        "list.geojson": '{"features":[' + ",".join(point.format(*row) for row in rows) + "]}",
        "list.kml": "<kml>" + "".join(mark.format(*row) for row in rows) + "</kml>",
        "list.txt": "\n".join("{}, {:.5f}, {:.5f}".format(*row) for row in rows),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]


def main() -> None:
    if "FLANEUR_DATA" not in os.environ:
        return print("Skipped the import benchmark: set FLANEUR_DATA to a folder with cities/*.osm.pbf")
    flaneur = sys.argv[1] if sys.argv[1:] else ROOT / "target/release/flaneur"
    cities = Path(os.environ["FLANEUR_DATA"]) / "cities"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for extract in [*sorted(cities.glob("*.osm.pbf")), tiled(cities / "aachen.osm.pbf", folder)]:
            city = folder / extract.name.replace("osm.pbf", "flaneur")
            ours = median(flaneur, "pack", extract, "-o", city)
            peer = median("osmium", "export", extract, "-O", "-o", folder / "peer.geojson")
            share = city.stat().st_size / extract.stat().st_size
            print(f"{city.stem:13} pack {ours} | osmium {peer} | {peer.wall / ours.wall:.1f}x, file {share:.0%}")
        for path in simulated_lists(folder):
            command = [flaneur, "places", path, "--json"]
            timing = median(*command)
            placed = int(subprocess.check_output([*command[:-1]], text=True).splitlines()[-1].split()[0])
            print(f"{path.name:13} {placed} places read in {timing}")
        matched = median(flaneur, "places", folder / "list.csv", "--json", "--city", folder / "aachen.flaneur")
        print(f"list.csv      matched to Aachen and checked in {matched}")


if __name__ == "__main__":
    main()
