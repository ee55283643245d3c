"""Flaneur's runs, each checked by the referee."""

from dataclasses import dataclass

from bridge import Bridge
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
        self.bridge = Bridge()

    def solve(self, case: Case, seconds: float, seed: int = 1) -> Run:
        """The score is the referee's; a claim that differs from it stops the benchmark."""
        answer = self.bridge.solve(
            case.path.read_text(), "lns", seconds, routes=case.routes, seed=seed
        )
        score = read_rules(case).score(answer["routes"])
        if score != answer["score"]:
            raise ValueError(f"{case.path.name}: {answer['score']} was claimed for {score}")
        return Run(score, answer["seconds"], answer["megabytes"])
