"""PyVRP and OR-Tools on one thread. Their CPU clocks start once the travel table is ready.

Both minimise travel plus the prizes of the places left out. They do best when all prizes together
are worth about ten times the travel allowed, and PyVRP when its penalties start near that rate.
"""

import math
import time
from collections.abc import Iterator
from typing import Any

import numpy
import pyvrp
from ortools.constraint_solver import pywrapcp, routing_enums_pb2
from referee import Routes, Rules

PRIZE_RATE = 10


class Whole:
    """The rules in whole numbers. Unrounded legs are scaled and rounded up, to stay valid."""

    def __init__(self, rules: Rules) -> None:
        nodes = range(len(rules.scores))
        unit = 100_000 if isinstance(rules.leg(0, 1), float) else 1
        self.rules = rules
        self.legs = [[math.ceil(unit * rules.leg(a, b) - 1e-6) for b in nodes] for a in nodes]
        self.limit = round(unit * rules.limit)
        self.per_point = max(1, PRIZE_RATE * self.limit * rules.routes // sum(rules.scores))

    def visit(self, node: int) -> tuple[int, int, int]:
        length, opens, closes = self.rules.visits.get(node, (0, 0, self.limit))
        return length, opens, min(closes, self.limit)

    def numbered(self, routes: Routes) -> Routes:
        return [[node + self.rules.first_number for node in route] for route in routes]


class Trail:
    """The ever better tours of one run, each with the second at which it was found."""

    def __init__(self) -> None:
        self.began = time.process_time()
        self.tours: list[tuple[float, Routes]] = [(0.0, [])]
        self.points = 0

    def elapsed(self) -> float:
        return time.process_time() - self.began

    def add(self, points: int, routes: Routes) -> None:
        if points > self.points:
            self.points = points
            self.tours.append((self.elapsed(), routes))

    def at(self, seconds: float) -> Routes:
        return [routes for found, routes in self.tours if found <= seconds][-1]


def run_pyvrp(whole: Whole, seconds: float, seed: int) -> Trail:
    trail, rules, places = Trail(), whole.rules, whole.rules.places
    legs = numpy.array(whole.legs, dtype=numpy.int64)
    ends = sorted({rules.start, rules.end}, key=lambda node: node != rules.start)
    clients = []
    for node in places:
        length, opens, closes = whole.visit(node)
        timing = {"service_duration": length, "tw_early": opens, "tw_late": closes}
        prize = whole.per_point * rules.scores[node]
        clients.append(pyvrp.Client(node, prize=prize, required=False, **timing))
    limit = {"tw_late": whole.limit} if rules.visits else {"max_distance": whole.limit}
    fleet = pyvrp.VehicleType(rules.routes, end_depot=len(ends) - 1, **limit)
    locations = [pyvrp.Location(0, 0)] * len(legs)
    depots = [pyvrp.Depot(node) for node in ends]
    durations = legs if rules.visits else 0 * legs
    data = pyvrp.ProblemData(locations, clients, depots, [fleet], [legs], [durations])

    class Watcher(pyvrp.IteratedLocalSearchCallbacks):
        def on_iteration(self, _current: Any, tour: Any, *_rest: Any) -> None:
            if tour.prizes() > trail.points and tour.is_feasible():
                routes = [[places[at.idx] for at in way if at.is_client()] for way in tour.routes()]
                trail.add(tour.prizes(), whole.numbered(routes))

    class Penalties(pyvrp.PenaltyParams):
        def midpoint_penalties(self, _data: Any) -> tuple[list[float], float, float]:
            return [], 2.0 * PRIZE_RATE, 2.0 * PRIZE_RATE

    settings = pyvrp.SolveParams(
        ils=pyvrp.IteratedLocalSearchParams(callbacks=Watcher()),
        penalty=Penalties(max_penalty=max(100_000, whole.per_point * max(rules.scores))),
    )
    pyvrp.solve(data, lambda _: trail.elapsed() > seconds, seed, False, params=settings)
    return trail


def run_ortools(whole: Whole, seconds: float, _seed: int) -> Trail:
    """Guided local search, which takes no seed."""
    trail, rules, count = Trail(), whole.rules, whole.rules.routes
    starts, ends = [rules.start] * count, [rules.end] * count
    indices = pywrapcp.RoutingIndexManager(len(whole.legs), count, starts, ends)
    model = pywrapcp.RoutingModel(indices)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(whole.legs))
    spent = [[whole.visit(node)[0] + leg for leg in row] for node, row in enumerate(whole.legs)]
    longest_wait = whole.limit if rules.visits else 0
    model.AddDimension(model.RegisterTransitMatrix(spent), longest_wait, whole.limit, True, "clock")
    for node in rules.places:
        index = indices.NodeToIndex(node)
        model.AddDisjunction([index], whole.per_point * rules.scores[node])
        model.GetDimensionOrDie("clock").CumulVar(index).SetRange(*whole.visit(node)[1:])

    def stops(vehicle: int) -> Iterator[int]:
        index = model.NextVar(model.Start(vehicle)).Value()
        while not model.IsEnd(index):
            yield indices.IndexToNode(index)
            index = model.NextVar(index).Value()

    def note_tour() -> None:
        routes = [list(stops(vehicle)) for vehicle in range(count)]
        trail.add(sum(rules.scores[node] for way in routes for node in way), whole.numbered(routes))
        if trail.elapsed() > seconds:
            model.CancelSearch()

    model.AddAtSolutionCallback(note_tour)
    search = pywrapcp.DefaultRoutingSearchParameters()
    search.first_solution_strategy = routing_enums_pb2.FirstSolutionStrategy.PATH_CHEAPEST_ARC
    search.local_search_metaheuristic = (
        routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    )
    # Its own limit reads the wall clock, so it is only a backstop.
    search.time_limit.FromMilliseconds(round(5000 * seconds))
    model.SolveWithParameters(search)
    return trail


PEERS = {"PyVRP": run_pyvrp, "OR-Tools": run_ortools}
