"""A race between optimizers up one hill, on equal amounts of work."""

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from lessons_lib.arrays import Array
from lessons_lib.i18n import _
from lessons_lib.live import Explorer, Several, Slider, counts, new_figure
from lessons_lib.optimizers import METHODS, Trace, optimize

from .gentoo_hill import (
    GentooHill,
    Start,
    gap_axis,
    gap_text,
    leaving_remarks,
    on_gap_axis,
    start_ring,
)
from .palette import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY
from .trail import Trail

Runner = Callable[[Array, Array, Array], Trace]

ARRIVED = 1e-6  # a gap that stays this small ends a run

_EARLY_STEPS = 30
# The palette, with three darker hues from Paul Tol's muted set, which is colour-blind-safe too.
_COLOURS = (BLUE, ORANGE, RED, PURPLE, INK, SKY, GREEN, "#332288", "#999933", "#882255", GREY)
_SHAPES = "osDPXp^v"  # triangles last, as they look like the arrowheads


@dataclass(frozen=True)
class CustomMethod:
    """An optimizer that is not in `METHODS`. `run(X, y, start)` counts its work in passes."""

    label: str
    run: Runner


@dataclass(frozen=True)
class _Run:
    """The steps of a trace that are drawn."""

    points: Array
    work: Array
    gaps: Array
    populations: Array | None
    diverged: bool
    arrived: bool

    @classmethod
    def of(cls, trace: Trace, hill: GentooHill, stops: Sequence[int]) -> "_Run":
        arrival = trace.steps + 1
        if hill.gaps(trace.final) <= ARRIVED:
            # To swing through the top is not to arrive: the gap must stay small.
            arrival = np.flatnonzero(hill.gaps(trace.points) > ARRIVED).max(initial=-1) + 1
        at_stops = np.searchsorted(trace.work, stops, side="right") - 1
        steps = np.unique(np.r_[:_EARLY_STEPS, at_stops].clip(max=min(arrival, trace.steps)))
        return cls(
            trace.points[steps],
            trace.work[steps],
            hill.gaps(trace.points[steps]),
            None if trace.populations is None else trace.populations[steps],
            diverged=trace.status == "diverged",
            arrived=bool(arrival <= trace.steps),
        )

    def steps_within(self, work: int) -> int:
        return int(np.searchsorted(self.work, work, side="right"))

    def standing(self, label: str, work: int) -> tuple[tuple[float, float], str]:
        """Its rank after this much work, and a few words on it."""
        last = self.steps_within(work) - 1
        gap, spent = self.gaps[last], self.work[last]
        has_ended = last == len(self.work) - 1
        if self.arrived and has_ended:
            text = _("{method}: arrived at pass {work}")
            return (-np.inf, spent), text.format(method=label, work=int(np.ceil(spent)))
        if self.diverged and has_ended and work > spent:
            return (np.inf, spent), _("{method}: diverged").format(method=label)
        return (gap, spent), _("{method}: {gap}").format(method=label, gap=gap_text(gap))


_hill = functools.cache(GentooHill)


@functools.lru_cache(maxsize=1024)
def _run(method: str | Runner, budget: int, *start: float) -> _Run:
    hill, theta = _hill(), np.array(start)
    if callable(method):
        trace = method(hill.X.copy(), hill.y.copy(), theta)
    else:
        trace = optimize(hill.X, hill.y, method, start=theta, budget=budget)
    return _Run.of(trace, hill, counts(budget))


class _MethodArtists:
    """One method's path, swarm and curve, all with a colour and a marker of its own."""

    def __init__(self, plan: Axes, chart: Axes, place: int, label: str) -> None:
        colour, hollow = _COLOURS[place], place >= len(_SHAPES)
        shape: dict[str, Any] = {"marker": _SHAPES[place % len(_SHAPES)], "color": colour}
        head: dict[str, Any] = {"ms": 9, "mec": INK, "mew": 0.8, **shape}
        if hollow:
            head |= {"mfc": "white", "mec": colour, "mew": 2}
        dashes: Any = "--" if hollow else "-"
        self.key = Line2D([], [], label=label, linestyle=dashes, **head)
        self._trail = Trail(plan, colour, dots=False, start=False)
        self._trail.line.set(linestyle=dashes, ms=4, markevery=slice(1, 9), **shape)
        self._trail.end.set(zorder=7, **head)
        (self._swarm,) = plan.plot([], [], linestyle="", ms=5, mew=0, alpha=0.7, **shape)
        self._curve = Trail(chart, colour, dots=False, start=False)
        self._curve.line.set(linestyle=dashes)
        self._curve.end.set(**head)
        self.artists: list[Artist] = [*self._trail.artists, self._swarm, *self._curve.artists]

    def hide(self) -> None:
        for artist in self.artists:
            artist.set_visible(False)

    def show(self, run: _Run, work: int) -> tuple[bool, bool]:
        """Draw the run so far, and tell whether its path, and its gap, go out of view."""
        count = run.steps_within(work)
        for artist in self.artists:
            artist.set_visible(True)
        self._swarm.set_visible(run.populations is not None)
        if run.populations is not None:
            self._swarm.set_data(*run.populations[count - 1].T)
        curve = np.log1p(run.work[:count]), on_gap_axis(run.gaps[:count], ARRIVED)
        return self._trail.follow(*run.points[:count].T), self._curve.follow(*curve)


def race(
    methods: Sequence[str],
    chosen: Sequence[str],
    presets: Mapping[str, Mapping[str, Any]],
    *,
    budget: int = 200,
    work: int | None = None,
    start: Sequence[float] = (0.0, 0.0),
    custom: Mapping[str, CustomMethod] | None = None,
) -> Explorer:
    """Race up to eleven `methods`, which are keys of `METHODS` or of `custom`, up the Gentoo hill.

    The race opens on `chosen`, after `work` of at most `budget` passes. Presets set "methods"
    (a list of keys), "work" (one of `counts(budget)`), "start0" and "start1".
    """
    if len(methods) > len(_COLOURS):
        raise ValueError(_("A race has colours for {count} methods.").format(count=len(_COLOURS)))
    hill, stops, custom = _hill(), counts(budget), custom or {}
    labels = {
        name: custom[name].label if name in custom else _(METHODS[name].label) for name in methods
    }
    figure, (plan, chart) = new_figure(2, height=3.5)
    hill.draw(plan, _("Paths (drag the start)"))
    gap_axis(chart, ARRIVED)
    ticks = [0, *itertools.takewhile(lambda tick: tick <= budget, (10, 100, 1000, 10_000))]
    chart.set_xticks(np.log1p(ticks), [f"{tick:,}" for tick in ticks])
    chart.set(xlim=(-0.25, np.log1p(budget) + 0.3), xlabel=_("work (passes over the data)"))
    drawn = {
        name: _MethodArtists(plan, chart, place, labels[name]) for place, name in enumerate(methods)
    }
    figure.legend(
        handles=[each.key for each in drawn.values()],
        loc="outside right center",
        frameon=False,
        handlelength=1.4,
        labelspacing=min(0.7, 20 / len(drawn) - 1.1),
    )
    ring, origin = start_ring(plan), Start(plan, start)

    def run(name: str, start0: float, start1: float) -> _Run:
        return _run(custom[name].run if name in custom else name, budget, start0, start1)

    def update(methods: list[str], work: int, start0: float, start1: float) -> list[str]:
        ring.set_data([start0], [start1])
        for each in drawn.values():
            each.hide()
        if not methods:
            return [_("Tick at least one method.")]
        runs = {name: run(name, start0, start1) for name in methods}
        off_view = [drawn[name].show(each, work) for name, each in runs.items()]
        ranked = sorted(each.standing(labels[name], work) for name, each in runs.items())
        heading = _("Gaps to the top after pass {work}, best first:")
        if len(ranked) == 1:
            heading = _("Gap to the top after pass {work}:")
        return [
            heading.format(work=work),
            " · ".join(words for _rank, words in ranked),
            *leaving_remarks(*np.any(off_view, axis=0)),
        ]

    return Explorer(
        figure,
        moving=[ring, *(artist for each in drawn.values() for artist in each.artists)],
        update=update,
        controls={
            "work": Slider(_("work (passes)"), stops, budget if work is None else work, play=True),
            **origin.controls,
            "methods": Several(_("methods"), labels, chosen),
        },
        drags=origin.drags,
        presets=presets,
        alt=_(
            "Left: the path of each method on a contour map of the log-likelihood. "
            "Right: each method's gap to the top, against the work that it has done."
        ),
    )
