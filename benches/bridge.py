"""Flaneur's npm package in Node: WebAssembly on one thread, timed in CPU time."""

import json
import subprocess
from pathlib import Path
from typing import Any


class Bridge:
    def __init__(self) -> None:
        command = ["node", str(Path(__file__).with_name("bridge.ts"))]
        pipe = subprocess.PIPE
        self.node = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def solve(self, text: str, solver: str, seconds: float, **options: Any) -> dict[str, Any]:
        """`text` is a benchmark file, or a problem as JSON."""
        assert self.node.stdin and self.node.stdout
        options |= {"solver": solver, "seconds": seconds}
        print(json.dumps({"text": text, "options": options}), file=self.node.stdin)
        return json.loads(self.node.stdout.readline())
