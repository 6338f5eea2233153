// The arithmetic behind a prediction, as in _working.py.

import { conventionOf, plan } from "./frameworks.js";
import { divideUp, totalMicrosteps, updatesAfter, visitsAfter } from "./loop.js";
import { message } from "./messages.js";

/** @type {(run: import("./run.js").Run) => import("./messages.js").Message[]} */
export function working(run) {
  const loop = plan(run);
  const { batches, fetched, processes, group, perEpoch: per_epoch } = loop;
  let { samples, size } = loop;
  /** @type {import("./messages.js").Message[]} */
  const steps = [];
  /** @type {(name: string, more?: object) => unknown} */
  const step = (name, more) => steps.push(message(`working.${name}`, { ...run, ...loop, samples, size, ...more }));

  if (run.validation_split) step("split", { samples: run.samples, split: run.validation_split, kept: samples });
  if (processes > 1 && /trainer|accelerate/.test(run.framework)) {
    size *= processes;
    step("round");
  } else if (processes > 1) {
    const share = run.sampler_drop_last ? samples / processes : divideUp(samples, processes);
    step(run.sampler_drop_last ? "share_down" : "share_up", { share });
    samples = share;
  }
  step(run.drop_last ? "batches_down" : "batches_up");
  if (fetched < batches) {
    step(run.framework === "lightning" ? "limit" : "skips", { groups: fetched / group, rest: fetched % group });
  }
  if (loop.epochLength) step("epoch_length", { length: loop.epochLength, epochs: divideUp(batches, loop.epochLength) });

  const microsteps = totalMicrosteps(loop);
  if (!microsteps) return steps;
  if (run.framework === "hf-trainer") {
    step(conventionOf(run) === "hf-trainer-4.52" ? "trainer_up" : "trainer_down", { updates: per_epoch });
    if (run.max_steps) step("trainer_max_steps", { per_epoch, updates: loop.announced });
    else step("trainer_total", { per_epoch, updates: loop.announced, epochs: run.epochs });
  }
  const [passes, rest, updates] = [microsteps / fetched, microsteps % fetched, updatesAfter(loop, microsteps)];
  /** @type {(extra: bigint) => object} */
  const totals = (extra) => ({
    passes,
    rest,
    microsteps,
    updates,
    plus: extra ? message("working.plus", { extra }) : "",
  });
  step(rest ? (updates === loop.maxUpdates ? "stops_at_update" : "stops_at_epoch") : "whole_passes", totals(0n));
  step(group > 1 ? loop.leftover : "every_batch", totals(rest / group));
  const visits = { per_pass: visitsAfter(loop, fetched), visits: visitsAfter(loop, microsteps) };
  step("visits", { ...totals(visitsAfter(loop, rest)), ...visits });
  return steps;
}
