import json

import pytest
from playwright.sync_api import expect

from epochwise import RunError, explain
from plugins import logs
from plugins.site import LANGUAGES, address

EXPLAIN = """async ([assets, cases]) => {
  const paths = ["logs/explain", "logs/events", "model/messages", "model/run"];
  const modules = await Promise.all(paths.map((path) => import(`${assets}${path}.js`)));
  const { explain, decode, text, attempt } = Object.assign({}, ...modules);
  return JSON.parse(cases).map(([bytes, settings]) => {
    const given = Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, BigInt(value)]));
    const log = decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    const answer = attempt(() => explain([log], given));
    return answer.problem ? text(answer.problem) : [answer.matches, answer.sentences.map((one) => text(one))];
  });
}"""


def in_python(log, settings, lang):
    try:
        answer = explain(log, **settings)
    except RunError as error:
        return error.problem.text(lang)
    return [answer.matches, answer.as_dict(lang)["explanation"]]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_browser_equals_python(visit, base_url, lang):
    cases = [(mangle(text), {}) for text in logs.SAMPLES.values() for mangle in logs.CONSOLE_MANGLES.values()]
    cases += [(logs.trainer_log(row), {}) for row in logs.TRAINER_ROWS[::5]] + list(logs.fuzzed(lang, 300))
    cases += [(text, {}) for text, *_ in logs.TRAPS.values()]
    cases = [(log if isinstance(log, bytes) else log.encode(), settings) for log, settings in cases]
    sent = json.dumps([(log.decode("latin-1"), settings) for log, settings in cases])
    answers = visit(address(lang, "explain.md")).evaluate(EXPLAIN, [f"{base_url}assets/", sent])
    for (log, settings), answer in zip(cases, answers, strict=True):
        assert answer == in_python(log, settings, lang), (log, settings)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_log_is_explained_here_and_opens_in_the_calculator(visit, lang):
    page = visit(address(lang, "explain.md"), width=375)
    page.wait_for_load_state("networkidle")
    sent, url = [], page.url
    page.on("request", lambda request: request.resource_type == "font" or sent.append(request.url))
    page.fill("#log", logs.SAMPLES["state"])
    page.fill("#field-samples", "۱۱۳")
    page.fill("#field-accumulation", "x")
    expect(page.locator("#about-accumulation .error")).to_be_visible()
    expect(page.locator("#explanation")).to_be_empty()
    page.fill("#field-accumulation", "8")
    expect(page.locator("[data-matches]")).to_have_attribute("data-matches", "hf-trainer-4.46")
    assert (sent, page.url, page.evaluate("document.documentElement.scrollWidth")) == ([], url, 375)
    page.click("#explanation .md-button")
    expect(page.locator("[data-count=reported_epoch]")).to_have_attribute("data-value", str(2 + 22 / 29))


def test_the_example_files_and_refusals(visit):
    page = visit("en/explain/")

    def open_file(content):
        page.set_input_files("#files", {"name": "a.log", "mimeType": "text/plain", "buffer": content})

    page.click("#example")
    expect(page.locator("#explanation")).to_contain_text("ended at epoch 2.76")
    open_file(logs.keras_log(epochs=2000).encode("utf-16"))
    expect(page.locator("#explanation")).to_contain_text("2,000 × 1,875")
    page.fill("#log", "<img src=x> hello")
    expect(page.locator("#note")).to_contain_text("We looked for")
    open_file(b" " * (20 * 2**20 + 1))
    expect(page.locator("#note")).to_contain_text("over 20 MB")
    expect(page.locator("#explanation")).to_be_empty()
