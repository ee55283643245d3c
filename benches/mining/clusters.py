"""Mean shift and DBSCAN on the Pisa photos: the npm package beside scikit-learn.

    FLANEUR_DATA=folder benches/python benches/mining/clusters.py

The folder holds visits/tripbuilder/pisa/photos.txt. It needs `make pkg`. Both sides get the same
points in metres, and each time is the median of five runs, in CPU seconds of the whole process.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import sklearn
from sklearn.base import ClusterMixin
from sklearn.cluster import DBSCAN, MeanShift
from sklearn.metrics import adjusted_rand_score

RADIUS = 100.0
LEAST = 5
RUNS = 5
METRES_PER_DEGREE = 111_195.0
# Seeds on a lattice are scikit-learn's quick way, and what Flaneur does.
PEERS: dict[str, ClusterMixin] = {
    "mean-shift": MeanShift(bandwidth=RADIUS, bin_seeding=True),
    "dbscan": DBSCAN(eps=RADIUS, min_samples=LEAST),
}


def read_points(path: Path) -> np.ndarray:
    with path.open(newline="") as file:
        rows = csv.DictReader(file, delimiter=";")
        degrees = np.array([[float(row["longitude"]), float(row["latitude"])] for row in rows])
    middle = np.median(degrees, axis=0)
    return (degrees - middle) * METRES_PER_DEGREE * [np.cos(np.radians(middle[1])), 1.0]


def theirs(peer: ClusterMixin, points: np.ndarray) -> tuple[list[float], np.ndarray]:
    seconds = []
    for _ in range(RUNS):
        began = time.process_time()
        labels = peer.fit_predict(points)
        seconds.append(time.process_time() - began)
    return seconds, labels


def ours(method: str, points: np.ndarray) -> tuple[list[float], list[int]]:
    options = {"method": method, "radius": RADIUS, "least": LEAST}
    request = json.dumps({"points": points.ravel().tolist(), "options": options, "runs": RUNS})
    command = ["node", str(Path(__file__).with_name("wasm.ts"))]
    answer = json.loads(subprocess.check_output(command, input=request, text=True))
    return answer["seconds"], answer["labels"]


def main() -> None:
    if "FLANEUR_DATA" not in os.environ:
        print("Clustering is not measured: FLANEUR_DATA is not set.", file=sys.stderr)
        return
    points = read_points(Path(os.environ["FLANEUR_DATA"], "visits/tripbuilder/pisa/photos.txt"))
    print(f"{len(points)} photos, radius {RADIUS:.0f} m, scikit-learn {sklearn.__version__}\n")
    print("| Method | scikit-learn | WebAssembly | Its first run | Times as fast | Clusters | ARI |")
    print("|---|---|---|---|---|---|---|")
    for method, peer in PEERS.items():
        (slow, expected), (fast, labels) = theirs(peer, points), ours(method, points)
        times = [statistics.median(slow), statistics.median(fast), fast[0]]
        cells = [method, *(f"{1000 * seconds:.1f} ms" for seconds in times)]
        cells += [f"{times[0] / times[1]:.0f}", f"{max(labels) + 1} against {expected.max() + 1}"]
        print(f"| {' | '.join(cells)} | {adjusted_rand_score(expected, labels):.4f} |")


if __name__ == "__main__":
    main()
