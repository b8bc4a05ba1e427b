"""Results as tables, for a terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table

from brodilka.lab.observer import Observer, SpeciesSummary

if TYPE_CHECKING:  # joblib is slow to import
    from brodilka.lab.animals import Finding
    from brodilka.lab.living.study import Run, Study

ROWS: dict[str, Callable[[SpeciesSummary], object]] = {
    "threat": lambda it: f"{it.threat:.2f}",
    "trust": lambda it: f"{it.trust:.2f}",
    "flights": lambda it: it.flights,
    "  from the player": lambda it: it.flights_from_player,
    "  median distance": lambda it: (
        "{median:.1f} m".format(**it.flight_distance) if it.flight_distance else ""
    ),
    "  middle 80%": lambda it: (
        "{p10:.1f}-{p90:.1f}".format(**it.flight_distance) if it.flight_distance else ""
    ),
    "falls": lambda it: it.falls,
    "stuck": lambda it: it.stuck,
}


def print_summary(title: str, observer: Observer) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    species, player = observer.species(), observer.player()
    console.print(title, style="bold", soft_wrap=True)
    if species:
        table = Table("", box=box.SIMPLE_HEAD, pad_edge=False)
        for name in species:
            table.add_column(name, justify="right", overflow="fold")
        _add_lives(table, list(species.values()))
        for label, cell in ROWS.items():
            table.add_row(label, *(str(cell(summary)) for summary in species.values()))
        table.add_row("time spent")
        for activity in dict.fromkeys(
            name for it in species.values() for name, share in it.activities.items() if share
        ):
            shares = (summary.activities.get(activity) for summary in species.values())
            table.add_row(f"  {activity}", *(f"{share:.1%}" if share else "" for share in shares))
        console.print(table)
    for name, summary in species.items():
        for slot, worn in summary.parts.items() if summary.born else ():
            listed = ", ".join(f"{part} {worn[part]:.0%}" for part in sorted(worn, key=lambda it: -worn[it]))
            console.print(f"{name} {slot}: {listed}")
    beacons = f", beacons lit {player.beacons_lit}/{player.beacons}" if player.beacons else ""
    console.print(
        f"The player: walked {player.walked:,.0f} m, health {player.health:.0f}, damage taken "
        f"{player.damage_taken:.0f}, deaths {player.deaths}, falls {player.falls}{beacons}",
        soft_wrap=True,
    )


def _add_lives(table: Table, species: list[SpeciesSummary]) -> None:
    table.add_row("at the start", *(f"{it.at_start:,}" for it in species))
    table.add_row("born", *(f"{it.born:,}" for it in species))
    table.add_row("died", *(f"{sum(it.deaths.values()):,}" for it in species))
    for cause in sorted({cause for it in species for cause in it.deaths}):
        table.add_row(
            f"  {cause}", *(f"{it.deaths[cause]:,}" if cause in it.deaths else "" for it in species)
        )
    table.add_row("alive", *(f"{it.alive:,}" for it in species))


def print_findings(findings: list["Finding"]) -> None:
    table = Table(
        "study",
        "from",
        "to",
        "bugs",
        "flight distance (m)",
        "control (m)",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for finding in findings:
        study, fled = finding.study, finding.of_those_who_fled()
        ends = [
            " to ".join(f"{it:.1f}" for it in curve[:, [0, -1]].mean(axis=0)) if len(curve) else ""
            for curve in (fled.bugs, fled.controls)
        ]
        table.add_row(
            study.varies, f"{study.values[0]:g}", f"{study.values[-1]:g}", str(len(fled.bugs)), *ends
        )
    Console().print(table)


def print_study(study: "Study", runs: list["Run"]) -> None:
    table = Table("mean (range)", *study.arms, title=study.title, box=box.SIMPLE_HEAD, pad_edge=False)
    arms = [[study.figures(run.curves) for run in runs if run.arm == arm] for arm in study.arms]
    table.add_row("seeds", *(str(len(arm)) for arm in arms))
    for name in arms[0][0]:
        table.add_row(name, *(_spread([figures[name] for figures in arm]) for arm in arms))
    Console().print(table)


def _spread(values: list[float]) -> str:
    """NaN stands for a seed on which the thing never happened."""
    if not (known := sorted(round(float(it), 2) for it in values if not np.isnan(it))):
        return "never"
    ends = f" ({known[0]:.3g} to {known[-1]:.3g})" * (known[0] < known[-1])
    return f"{np.mean(known):.3g}{ends}" + f" on {len(known)}" * (len(known) < len(values))
