"""The geometry of a stacked bar chart. templates/reports/chart.html draws it."""

import math
from dataclasses import dataclass

from cases.office.reports.tables import Number, Table
from cases.rules.money import dollars

WIDTH, HEIGHT = 560, 230
LEFT, TOP, BASE = 68, 20, 202
MOST_BARS, MOST_LABELS, MOST_TOTALS = 92, 6, 12
WIDEST = 56


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    text: str


@dataclass(frozen=True)
class Block(Mark):
    width: float
    height: float
    series: int


@dataclass(frozen=True)
class Chart:
    blocks: list[Block]
    levels: list[Mark]
    labels: list[Mark]
    cut: bool  # there were more bars than fit, and the earliest are left to the table
    width: int = WIDTH
    height: int = HEIGHT


def draw(table: Table) -> Chart:
    def say(value: Number) -> str:
        return dollars(round(value)) if table.money else f"{value:,}"

    bars = list(table.bars.items())[-MOST_BARS:]
    most = float(max(sum(values) for _, values in bars))
    step = _step(most)
    ceiling = step * max(1, math.ceil(most / step))
    scale, slot = (BASE - TOP) / ceiling, (WIDTH - LEFT - 16) / len(bars)
    width, every = min(WIDEST, slot * 0.72), math.ceil(len(bars) / MOST_LABELS)
    blocks, labels = [], []
    for place, (label, values) in enumerate(bars):
        middle, y = LEFT + slot * (place + 0.5), float(BASE)
        for series, value in enumerate(values):
            if value:
                y -= (height := float(value) * scale)
                text = f"{label}, {table.series[series]}: {say(value)}"
                blocks.append(Block(middle - width / 2, y, text, width, height, series))
        if (len(bars) - 1 - place) % every == 0:
            labels.append(Mark(middle, BASE + 20, label))
        if any(values) and len(bars) <= (MOST_LABELS if table.money else MOST_TOTALS):
            labels.append(Mark(middle, y - 6, say(sum(values))))
    levels = [Mark(LEFT, BASE - x * scale, say(x)) for x in range(0, ceiling + 1, step)]
    return Chart(blocks, levels, labels, len(bars) < len(table.bars))


def _step(most: float) -> int:
    """1, 2 or 5 times a power of ten, for at most four grid lines above the base."""
    power = 10 ** max(0, len(str(int(most))) - 2)
    return next(int(power * x) for x in (1, 2, 5, 10, 20, 50) if power * x * 4 >= most)
