"""The peer: CP-SAT's circuit model of a one-day problem, on one thread."""

import time
from dataclasses import dataclass

from cities import Problem
from ortools.sat.python import cp_model


@dataclass(frozen=True)
class Answer:
    worth: int
    is_optimal: bool
    seconds: float


def solve(problem: Problem, seconds: float) -> Answer:
    """Only the solve is timed, not the building of the model. Least counts are hard here."""
    model = cp_model.CpModel()
    nodes, day = problem["nodes"], problem["routes"][0]
    size, cells = len(nodes), problem["travel"]["Table"]["cells"]
    places = range(1, size)
    visited = {place: model.new_bool_var(f"visit {place}") for place in places}
    arcs = {(a, b): model.new_bool_var("") for a in range(size) for b in range(size) if a != b}
    skips = [(place, place, ~chosen) for place, chosen in visited.items()]
    model.add_circuit([(a, b, arc) for (a, b), arc in arcs.items()] + skips)

    begins = {}
    for place in places:
        (window,) = nodes[place]["windows"] or [{"earliest": day["from"], "latest": day["until"]}]
        begins[place] = model.new_int_var(window["earliest"], window["latest"], "")
    for (a, b), arc in arcs.items():
        leaves = begins[a] + nodes[a]["service"] if a else day["from"]
        model.add(leaves + cells[a * size + b] <= begins.get(b, day["until"])).only_enforce_if(arc)
    travel = sum(cells[a * size + b] * arc for (a, b), arc in arcs.items())
    # Implied by the times, but it is what gives CP-SAT a useful linear bound.
    busy = sum(nodes[place]["service"] * visited[place] for place in places)
    model.add(travel + busy <= day["until"] - day["from"])

    points = sum(nodes[place]["score"] * visited[place] for place in places)
    for rule in problem["sets"]:
        count = sum(visited[place] for place in rule["nodes"])
        model.add_linear_constraint(count, rule["least"], rule["most"] or size)
        if bonuses := rule["bonuses"]:
            # Bonuses only fall, so the best ones are taken first unasked.
            steps = [model.new_bool_var("") for _ in rule["nodes"]]
            model.add(sum(steps) == count)
            points += sum(bonuses[min(k, len(bonuses) - 1)] * step for k, step in enumerate(steps))
    model.maximize(1000 * points - problem["objective"]["travel_price"] * travel)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    # Turns on the cuts for circuits.
    solver.parameters.linearization_level = 2
    began = time.process_time()
    status = solver.solve(model)
    taken = time.process_time() - began
    return Answer(-(-round(solver.objective_value) // 1000), status == cp_model.OPTIMAL, taken)
