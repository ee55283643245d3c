"""The `flaneur` command, as the benchmarks of real conditions call it."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FLANEUR = os.environ.get("FLANEUR", ROOT / "target/release/flaneur")
DATA = Path(os.environ["FLANEUR_DATA"])
SCRATCH = tempfile.TemporaryDirectory()

Json = dict[str, Any]


def scratch(name: str, text: str | None = None) -> Path:
    path = Path(SCRATCH.name) / name
    if text is not None:
        path.write_text(text)
    return path


def pack(name: str, *options: str | Path) -> Path:
    city = scratch(f"{name}.flaneur")
    subprocess.run([FLANEUR, "pack", *options, "-o", city], check=True, capture_output=True)
    return city


def plan_day(city: Path, date: str, start: str, until: str, **wishes: Any) -> Json:
    request = json.dumps({"days": [{"date": date, "from": start, "until": until}], **wishes})
    command = [FLANEUR, "plan", city, "-", "--json"]
    done = subprocess.run(command, input=request, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)["days"][0]


def minute(clock: str) -> int:
    return 60 * int(clock[:2]) + int(clock[3:])
