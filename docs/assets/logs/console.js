// Follows console output from event to event, as console.py does. The reasons are given there.

import { agree, differs, epochFrom, whole } from "./evidence.js";

/** @import { Evidence, Fields } from "./evidence.js" */

const TRAINER = "hf-trainer";

/** @type {(events: [string, string[]][]) => Evidence[]} */
export function consoleRuns(events) {
  /** @type {Evidence[]} */
  const runs = [];
  /** @type {Evidence & Fields} */
  let run = {};
  /** @type {Fields[]} */
  let [early, header] = [{}, {}];
  /** @type {(bigint | undefined)[]} */
  let [examples, evaluationBar] = [];
  /** @type {bigint[] | undefined} */
  let announced;
  /** @type {bigint[] | undefined} */
  let lastBar;
  let [evaluating, afterLoss, newBar] = [false, false, false];

  function endRun() {
    const progressed = run.step || run.finished || run.bar_length;
    const isCopy = !progressed && runs.length && agree(run, runs[runs.length - 1]);
    if ((progressed || run.planned_updates || run.samples) && !isCopy) runs.push(run);
  }

  /** @param {string} framework */
  function begin(framework) {
    endRun();
    [run, early] = [{ framework, ...early }, {}];
  }

  /** @type {(name: string, value: bigint) => void} */
  function headerLine(name, value) {
    /** @type {Fields} */
    let fields = { [name]: value, ...(name === "planned_epochs" && examples ? { samples: examples } : {}) };
    const repeated = header[name] === value;
    Object.assign(header, fields);
    const conflicts = !repeated && Object.keys(fields).some((key) => differs(run[key], fields[key]));
    if (run.framework !== TRAINER || run.finished || conflicts) {
      begin(TRAINER);
      [fields, lastBar] = [header, undefined];
    } else if (repeated) return;
    Object.assign(run, fields);
    [evaluating, examples] = [false, undefined];
  }

  /** @param {boolean | undefined} isNew */
  function progress(isNew) {
    if (run.framework !== TRAINER || isNew) begin(TRAINER);
    if (run.planned_updates === undefined && lastBar) [run.planned_updates, run.step] = lastBar;
    evaluating = false;
  }

  /** @type {(number: bigint, total: bigint) => boolean} */
  const restarts = (number, total) =>
    number < (run.epoch_number ?? 0n) || (number === (run.epoch_number ?? 0n) && total !== run.bar_length);

  /** @type {Record<string, (...groups: string[]) => void>} */
  const on = {
    start() {
      [header, examples, evaluating] = [{}, undefined, false];
    },
    evaluation() {
      [evaluating, evaluationBar] = [true, undefined];
    },
    evaluated() {
      evaluating = false;
    },
    limit_given() {
      early.limit_given = true;
    },
    resumed() {
      run.resumed = true;
    },
    samples(count) {
      if (!(evaluating && examples)) examples = whole(count);
    },
    adjusted_batch_size(size) {
      run.batch_size = whole(size);
    },
    bar(position, length) {
      const [done, total] = [whole(position), whole(length)];
      if (evaluating && !differs(evaluationBar, total)) {
        evaluationBar = total;
        return;
      }
      lastBar = [total, done];
      newBar ||= !done;
      if (afterLoss && !run.planned_epochs) run.planned_updates = total;
      afterLoss = false;
      if (total === run.planned_updates && !(run.finished && done < (run.step ?? 0n))) run.step = done;
    },
    notebook_bar(position, length, epochs) {
      if (run.framework !== TRAINER || differs(run.planned_updates, whole(length))) begin(TRAINER);
      [run.step, run.planned_updates, run.planned_epochs] = [position, length, epochs].map(whole);
      run.finished ||= position === length;
    },
    loss() {
      if (differs(run.framework, TRAINER) && !run.finished) return;
      progress(run.finished && newBar);
      afterLoss = !run.finished;
    },
    completed() {
      if (run.framework === TRAINER) [run.finished, evaluating, newBar] = [true, false, false];
    },
    final(quote, epoch) {
      progress(run.finished && newBar);
      on.completed();
      [run.epoch, afterLoss] = [epochFrom(epoch, Boolean(quote)), false];
    },
    metrics(epoch) {
      progress(false);
      on.completed();
      run.epoch = epochFrom(epoch);
    },
    keras_samples(count) {
      early.samples = whole(count);
    },
    keras_epoch(...numbers) {
      announced = numbers.map(whole);
    },
    keras_bar(position, length) {
      const total = whole(length);
      if (announced) {
        const [number, epochs] = announced;
        announced = undefined;
        if (run.framework === "keras" && !run.epochs) run = {};
        if (run.framework !== "keras" || run.epochs !== epochs || restarts(number, total)) {
          begin("keras");
          run.resumed = number > 1;
        }
        [run.bar_length, run.epochs, run.epoch_number] = [total, epochs, number];
      } else if (!run.framework) {
        begin("keras");
        run.bar_length = total;
      }
      if (run.framework === "keras" && whole(position) === total && total === run.bar_length) {
        run.finished = run.epoch_number === run.epochs;
      }
    },
    lightning_processes(count) {
      early.world_size = whole(count);
    },
    lightning_bar(index, _, length) {
      const [number, total] = [whole(index) + 1n, whole(length)];
      if (run.framework !== "lightning" || restarts(number, total)) {
        begin("lightning");
        run.resumed = number > 1;
      }
      [run.bar_length, run.epoch_number] = [total, number];
    },
    lightning_stop(unit, count) {
      if (run.framework !== "lightning") begin("lightning");
      run.finished = true;
      if (unit === "epochs") run.epochs = whole(count);
      else run.max_steps = run.step = whole(count);
    },
  };
  [on.start_unsloth, on.lightning_rich_bar] = [on.start, on.lightning_bar];

  for (const [name, groups] of events) {
    if (name in on) on[name](...groups);
    else headerLine(name, whole(groups[0]));
  }
  endRun();
  return runs;
}
