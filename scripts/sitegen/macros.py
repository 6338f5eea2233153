"""The names that a page can use inside `{{ … }}`."""

from fractions import Fraction
from functools import partial

from epochwise import batch_sizes, count

from . import examples, figures, tables
from .writer import Writer

# The running example.
SAMPLES, BATCH_SIZE, EPOCHS = 103, 32, 3


def names(writer: Writer) -> dict[str, object]:
    example = partial(count, SAMPLES, BATCH_SIZE, EPOCHS)
    cases = {"keep": example(), "drop": example(drop_last=True), "accumulate": example(accumulation=2)}
    return {
        "samples": SAMPLES,
        "batch_size": BATCH_SIZE,
        "epochs": EPOCHS,
        **cases,
        "batch_sizes": batch_sizes,
        "count": count,
        "Fraction": Fraction,
        "math": writer.math,
        "decimals": writer.digits,
        "sources_table": partial(tables.sources, writer),
        "values": examples.values,
        "cases_table": partial(tables.cases, writer, cases),
        "figure": partial(figures.cases, writer, cases),
    }
