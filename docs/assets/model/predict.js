// What a run will do, as in _predict.py.

import { CONVENTIONS, conventionOf, plan, settingsOf } from "./frameworks.js";
import * as arithmetic from "./loop.js";
import { data } from "./messages.js";
import { attempt, checked, DEFAULTS } from "./run.js";
import { warningsFor } from "./warnings.js";

/** @import { Loop } from "./loop.js" */
/** @import { Run, RunError } from "./run.js" */
/** @typedef {ReturnType<typeof predict>} Counts */

/** @param {Run} run */
export function predict(run) {
  const loop = plan(run);
  const microsteps = arithmetic.totalMicrosteps(loop);
  const updates = arithmetic.updatesAfter(loop, microsteps);
  const surplus = arithmetic.surplusOf(loop);
  return {
    convention: conventionOf(run),
    microsteps,
    optimizer_updates: updates,
    sample_visits: arithmetic.visitsAfter(loop, microsteps),
    unapplied_sample_visits: arithmetic.unappliedVisits(loop, microsteps),
    batches_per_epoch: loop.batches,
    last_batch_size: loop.batches && loop.lastSize,
    global_batch_size: loop.size * loop.group * loop.processes,
    padded_samples: arithmetic.max(surplus, 0n),
    dropped_samples: arithmetic.max(-surplus, 0n),
    epochs_completed: arithmetic.ratio(microsteps, loop.batches || 1n),
    planned_updates: loop.announced,
    reported_step: /pytorch|accelerate/.test(run.framework) ? null : updates,
    reported_epoch: run.framework === "hf-trainer" ? epochAt(loop, updates) : null,
    warnings: warningsFor(run, loop, microsteps),
  };
}

/** @type {(loop: Loop, update: bigint) => number} */
export function epochAt(loop, update) {
  if (!update) return 0;
  const before = arithmetic.microstepsUntil(loop, update) - 1n;
  return Number(before / loop.fetched) + arithmetic.ratio((before % loop.fetched) + 1n, loop.batches);
}

/** @type {(run: Run) => [string, Counts | RunError][]} */
export const compare = (run) =>
  CONVENTIONS.map((convention) => {
    /** @type {Record<string, any>} */
    const other = { ...run, ...(convention === conventionOf(run) ? {} : settingsOf(convention)) };
    for (const [field, owners] of Object.entries(data.owners)) {
      if (!owners[1] && owners[0] !== other.framework) other[field] = DEFAULTS[field];
    }
    return [convention, attempt(() => predict(checked(other)))];
  });
