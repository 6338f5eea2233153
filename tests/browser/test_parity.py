# ruff: noqa: E501 (JavaScript in strings)
"""The calculator's model equals the package: counts, errors and every sentence."""

import json
import random

import pytest

from epochwise import RunError, compare, loss_weights, predict, report, timeline
from epochwise._run import FIELDS
from epochwise._typed import as_typed, parse_run
from epochwise._working import working
from plugins.runs import random_runs, random_settings
from plugins.site import LANGUAGES, address
from recorder import store

ANSWER = """async ([assets, cases]) => {
  const load = (name) => import(`${assets}model/${name}.js`);
  const { text, parseRun, attempt, RunError, predict, compare, working, report } = Object.assign(
    {}, ...(await Promise.all(["messages", "run", "predict", "working", "report"].map(load))));
  return JSON.stringify(JSON.parse(cases).map((texts) => {
    const answer = attempt(() => {
      const run = parseRun(texts);
      const { warnings, ...counts } = predict(run);
      return {
        counts,
        warnings: warnings.map((warning) => `${text(warning.message)} ${text(warning.remedy)}`),
        working: working(run).map((step) => text(step)),
        report: report(run),
        loops: compare(run).map(([id, other]) => [id, other.field ?? other.sample_visits, other.optimizer_updates ?? null]),
      };
    });
    return answer instanceof RunError ? text(answer.sentence(texts)) : answer;
  }), (_, value) => (typeof value === "bigint" ? `${value}n` : value));
}"""
PICTURE = """async ([assets, cases]) => {
  const [{ parseRun }, { picture }] = await Promise.all([import(`${assets}model/run.js`), import(`${assets}widgets/picture.js`)]);
  return cases.map((texts) => [...picture(parseRun(texts)).querySelectorAll(".epoch")].flatMap((row) =>
    [...row.querySelectorAll(".batch:not(.dropped)")].map((cell) => [row.firstChild.textContent, cell.className, cell.ariaLabel])));
}"""
ODD = [
    *("0", "-1", "-0.0", "1.0", "2.0", "2.5", "۲٫۵", "2,5", "1,000", "1e3", "1e-7", "1e18", "1e19", "1e999", "1e-999"),
    *("9.9e17", "", " ", "x", "NaN", "true", "0", "۱۰۳", "1_0", "0.29", "1.1", "4", "4.46", "3", "5.27.2", "2.13"),
    *("kears", "Torch", "__proto__", "constructor", "<b>", "{samples}", "`$", "\x1b[2J", "😀" * 70, "\u202e12", "1.e2"),
]


def as_texts(settings):
    return {field: str(value) for field, value in settings.items() if value is not None}


def seeded_cases(seed, how_many):
    chance = random.Random(seed)
    for _ in range(how_many):
        texts, kind = as_texts(random_settings(chance)), chance.random()
        for field in chance.sample(FIELDS, 7):
            if kind < 0.35 and texts.get(field, "").isdigit():
                texts[field] = str(chance.randint(1, 10 ** chance.randint(1, 18)))
            elif kind > 0.65 and chance.random() < 0.2:
                texts[field] = chance.choice(ODD)
            elif kind > 0.95 and chance.random() < 0.2:
                texts.pop(field, None)
        yield texts


def in_python(texts, lang):
    def marked(value):
        return f"{value}n" if isinstance(value, int) else value

    try:
        run = parse_run(texts)
        counts = predict(run)
    except RunError as error:
        return as_typed(error, texts).text(lang)
    return {
        "counts": {name: marked(value) for name, value in vars(counts).items() if name != "warnings"},
        "warnings": [warning.text(lang) for warning in counts.warnings],
        "working": [step.text(lang) for step in working(run)],
        "report": report(run, lang),
        "loops": [
            [name, other.field, None]
            if isinstance(other, RunError)
            else [name, marked(other.sample_visits), marked(other.optimizer_updates)]
            for name, other in compare(run).items()
        ],
    }


def check(visit, base_url, lang, cases):
    page = visit(address(lang, "calculator.md"))
    answers = json.loads(page.evaluate(ANSWER, [f"{base_url}assets/", json.dumps(cases)]), parse_int=float)
    for texts, answer in zip(cases, answers, strict=True):
        assert answer == in_python(texts, lang), texts
    return answers


def test_every_recorded_run(visit, base_url):
    rows = [row for folder in ("runs", "independent", "public") for row in store.rows(folder)]
    cases = [as_texts({"framework": row["framework"], "version": row["version"], **row["config"]}) for row in rows]
    check(visit, base_url, "en", cases)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_5000_seeded_cases_in_each_language(visit, base_url, lang):
    answers = check(visit, base_url, lang, list(seeded_cases(lang, 5000)))
    assert 500 < sum(isinstance(answer, str) for answer in answers) < 2500
    assert sum(len(answer["counts"]["sample_visits"]) > 17 for answer in answers if "counts" in answer) > 100


def test_the_picture_equals_the_timeline_and_the_weights(visit, base_url):
    runs = [run for run, _ in random_runs("picture", 300, largest=120)]
    cases = [as_texts(vars(run)) for run in runs]
    pictures = visit("en/calculator/").evaluate(PICTURE, [f"{base_url}assets/", cases])
    for run, cells in zip(runs, pictures, strict=True):
        batches, weights, waiting = list(timeline(run)), {}, []
        for batch in batches:
            waiting = [] if batch.discarded else [*waiting, batch.microstep]
            if batch.updated:
                weights |= zip(waiting, loss_weights(run, batch.optimizer_updates), strict=True)
                waiting = []
        numbers = [int(label.split()[1].strip(":").replace(",", "")) for *_, label in cells]
        assert numbers[-1:] == [batch.microstep for batch in batches[-1:]]
        for number, (epoch, kinds, label) in zip(numbers, cells, strict=True):
            batch, weight = batches[number - 1], weights.get(number)
            drawn = epoch, *(kind in kinds for kind in ("short", "padded", "updated", "unapplied"))
            assert drawn == (
                f"Epoch {batch.epoch}",
                batch.size < run.batch_size,
                batch.padded > 0,
                batch.updated,
                not weight,
            )
            assert not weight or (f"weighs {weight.applied}," in label and f" {weight.correct}" in label), run
