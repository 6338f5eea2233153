"""Static SVG drawings of a run, one row an epoch."""

from collections.abc import Mapping

from epochwise.counting import Count

from .writer import Writer

WIDTH, LABEL, ROW, BOX, GAP = 330, 62, 50, 26, 4


def cases(writer: Writer, counted: Mapping[str, Count], *chosen: str) -> str:
    longest = max(found["sizes"] for found in counted.values())
    drawings = "".join(_figure(writer, case, counted[case], longest) for case in chosen or counted)
    return f'<div class="figures">{drawings}<p class="legend">{writer.say("picture.legend")}</p></div>'


def _figure(writer: Writer, case: str, found: Count, longest: list[int]) -> str:
    sizes = found["sizes"]
    epochs = found["microsteps"] // len(sizes)
    group = found["microsteps"] // found["optimizer_updates"]
    scale = (WIDTH - LABEL - GAP * len(longest)) / sum(longest)

    def across(x: float) -> float:
        return round(WIDTH - x if writer.lang == "fa" else x, 1)  # time runs the way the text does

    shapes = []
    for epoch in range(epochs):
        top, left = epoch * ROW + 1, float(LABEL)
        label = writer.say("picture.epoch", epoch=epoch + 1)
        shapes.append(f'<text x="{across(LABEL / 2 - 4)}" y="{top + 18}">{label}</text>')
        for index, size in enumerate(sizes, start=1):
            right, line = left + size * scale, top + BOX + 6
            kind = "full" if size == longest[0] else "short"
            shapes += [
                f'<rect class="{kind}" x="{min(across(left), across(right))}" y="{top}" '
                f'width="{right - left:.1f}" height="{BOX}" rx="3"/>',
                f'<text x="{across((left + right) / 2)}" y="{top + 18}">{writer.show(size)}</text>',
                f'<path class="group" d="M{across(left)} {line}H{across(right + (GAP if index % group else 0))}"/>',
            ]
            if index % group == 0:
                shapes.append(f'<path class="update" d="M{across(right - 6)} {line}l6 6-6 6-6-6z"/>')
            left = right + GAP
    summary = writer.say("picture.summary", **found)
    return (
        f"<figure><figcaption><strong>{writer.say(f'page.{case}')}</strong>"
        f"{writer.say('picture.totals', **found)}</figcaption>"
        f'<svg role="img" aria-label="{summary}" viewBox="0 0 {WIDTH} {epochs * ROW}">{"".join(shapes)}</svg></figure>'
    )
