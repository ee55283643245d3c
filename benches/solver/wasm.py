"""Flaneur's npm package in Node: WebAssembly on one thread."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from cases import Case
from referee import read_rules


@dataclass(frozen=True)
class Run:
    score: int
    seconds: float
    # The most WebAssembly memory that this process has held.
    megabytes: float


class Flaneur:
    def __init__(self) -> None:
        command = ["npx", "tsx", str(Path(__file__).with_name("wasm.ts"))]
        pipe = subprocess.PIPE
        self.node = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def solve(self, case: Case, seconds: float, seed: int = 1) -> Run:
        """The score is the referee's; a claim that differs from it stops the benchmark."""
        assert self.node.stdin and self.node.stdout
        options = {"routes": case.routes, "solver": "lns", "seconds": seconds, "seed": seed}
        print(json.dumps({"path": str(case.path), "options": options}), file=self.node.stdin)
        answer = json.loads(self.node.stdout.readline())
        score = read_rules(case).score(answer["routes"])
        if score != answer["score"]:
            raise ValueError(f"{case.path.name}: {answer['score']} was claimed for {score}")
        return Run(score, answer["seconds"], answer["megabytes"])
