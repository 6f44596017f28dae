"""Printing a figure beside its target."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev


def report(figure: str, target: str, met: bool) -> bool:
    print(f"{figure} ({target}: {'met' if met else 'MISSED'})", flush=True)
    return met


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    return fmean(values), stdev(values) / sqrt(len(values))
