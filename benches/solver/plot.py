"""The gap-against-time plot."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

# Set, then solver, then seconds, to the mean gap in percent.
Curves = dict[str, dict[str, dict[float, float]]]

STYLES = {"Flaneur": ("#0b6e5f", "o"), "PyVRP": ("#c2571a", "s"), "OR-Tools": ("#5b5fa8", "^")}


def draw(curves: Curves, path: Path) -> None:
    matplotlib.rcParams.update({"svg.fonttype": "none", "font.family": "sans-serif"})
    figure = Figure(figsize=(2.9 * len(curves), 3.2), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True, squeeze=False)[0]
    for panel, (name, solvers) in zip(panels, curves.items()):
        for solver, gaps in solvers.items():
            colour, marker = STYLES[solver]
            panel.plot(list(gaps), list(gaps.values()), color=colour, marker=marker, label=solver)
        panel.set(title=name, xscale="log", xlabel="seconds")
        panel.set_yscale("symlog", linthresh=0.1, linscale=0.5)
        panel.set(
            ylim=(-0.1, 100),
            yticks=[0, 0.1, 1, 10, 100],
            yticklabels=["0", "0.1", "1", "10", "100"],
        )
        panel.xaxis.set_major_formatter("{x:g}")
        panel.grid(alpha=0.25)
    panels[0].set_ylabel("mean gap to the best known, %")
    figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(path, metadata={"Date": None, "Creator": None})
