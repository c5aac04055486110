"""The designer's workbench: tables, tuning, comparisons, charts and simulated play."""

from tabledice.design._charts import chart
from tabledice.design._comparisons import Comparison, compare
from tabledice.design._estimates import Estimate
from tabledice.design._findings import Simulation
from tabledice.design._simulations import simulate
from tabledice.design._sweeps import Sweep, sweep
from tabledice.design._tunings import Tuning, tune
from tabledice.design._wrappers import approximate, maximize, minimize, sampled

__all__ = [
    "Comparison",
    "Estimate",
    "Simulation",
    "Sweep",
    "Tuning",
    "approximate",
    "chart",
    "compare",
    "maximize",
    "minimize",
    "sampled",
    "simulate",
    "sweep",
    "tune",
]
