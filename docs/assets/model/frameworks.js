// Turns a run into a loop, as _frameworks.py does. The reasons for each quirk are given there.

import { divideUp, makesUpdates, max, min } from "./loop.js";
import { data } from "./messages.js";
import { CHOICES, parseVersion, RunError } from "./run.js";

/** @import { Loop } from "./loop.js" */
/** @import { Run } from "./run.js" */

const ERAS = ["4.45", "4.46", "4.47", "4.52"];
export const CONVENTIONS = [
  ...CHOICES.remainder.map((remainder) => `pytorch-${remainder}`),
  ...ERAS.map((era) => `hf-trainer-${era}`),
  ...CHOICES.framework.slice(2),
];

/**
 * A release as one number that sorts, from at most this many of its parts.
 * @type {(version: string, length?: number) => number}
 */
export const rank = (version, length = 3) =>
  (parseVersion(version) ?? []).slice(0, length).reduce((sum, part, at) => sum + part * 1e4 ** (2 - at), 0);

/** @type {(version: string | null, first: string) => boolean} */
const isFrom = (version, first) => rank(version ?? data.releases["hf-trainer"].at(-1) ?? "") >= rank(first);

/** @type {(version: string | null) => string} */
const eraOf = (version) => ERAS.filter((era, index) => !index || isFrom(version, era)).pop() ?? "";

/** @type {(run: Run) => string} */
export function conventionOf({ framework, remainder, version }) {
  if (framework === "pytorch") return `pytorch-${remainder ?? "flush"}`;
  return framework === "hf-trainer" ? `hf-trainer-${eraOf(version)}` : framework;
}

/** @type {(convention: string) => {framework: string, version: string | null, remainder: string | null}} */
export function settingsOf(convention) {
  const [, framework = convention, variant] = /(.*)-(.*)/.exec(convention) ?? [];
  const versions = framework === "hf-trainer" ? data.releases[framework].filter((one) => eraOf(one) === variant) : [];
  return { framework, version: versions.pop() ?? null, remainder: framework === "pytorch" ? variant : null };
}

/**
 * Exact for an integer, and in floating point for a float, as in Python.
 * @type {(factor: bigint | number, count: bigint) => bigint | number}
 */
export const times = (factor, count) => (typeof factor === "bigint" ? factor * count : factor * Number(count));

/** @type {(value: bigint | number) => bigint} */
export const ceiling = (value) => (typeof value === "bigint" ? value : BigInt(Math.ceil(value)));

/** @type {(run: Run) => Loop} */
export function plan(run) {
  const { framework, batch_size: size, world_size: processes, accumulation: group } = run;
  /** @type {(a: bigint, b: bigint, down: boolean) => bigint} */
  const divide = (a, b, down) => (down ? a / b : divideUp(a, b));
  let { samples } = run;
  if (run.validation_split) {
    samples = BigInt(Math.floor(Number(samples) * (1 - run.validation_split)));
    if (!samples || samples >= run.samples) throw new RunError("validation_split", "empty_split", run);
  }
  const share =
    processes > 1 && /trainer|accelerate/.test(framework)
      ? divide(samples, size * processes, run.drop_last) * size
      : divide(samples, processes, run.sampler_drop_last);
  const batches = divide(share, size, run.drop_last);
  /** @type {Loop} */
  const loop = {
    samples,
    batches,
    fetched: batches,
    size,
    lastSize: min(size, share - (batches - 1n) * size),
    processes,
    group,
    leftover: framework === "keras" ? "carry" : (run.remainder ?? "flush"),
    epochs: run.epochs === null ? null : ceiling(run.epochs),
    maxUpdates: run.max_steps,
    epochLength: run.steps_per_epoch,
    divisor: "accumulation",
    announced: null,
    perEpoch: 0n,
  };
  if (framework === "hf-trainer") planTrainer(run, loop);
  else if (framework === "lightning") planLightning(run, loop);
  else if (!run.epochs && batches && !makesUpdates(loop)) {
    throw new RunError("max_steps", "never_ends", { batches, accumulation: group });
  }
  return loop;
}

/** @type {(run: Run, loop: Loop) => void} */
function planTrainer({ version, samples, epochs, max_steps }, loop) {
  const { batches, group } = loop;
  const era = eraOf(version);
  if (!batches && !max_steps && isFrom(version, "4.49")) {
    throw new RunError("drop_last", "empty_loader", { samples, needed: loop.size * loop.processes });
  }
  loop.perEpoch = max(era === "4.52" ? divideUp(batches, group) : batches / group, 1n);
  loop.announced = loop.maxUpdates = max_steps ?? ceiling(times(epochs ?? 0n, loop.perEpoch));
  if (max_steps) loop.epochs = divideUp(max_steps, loop.perEpoch);
  if (era === "4.46" || era === "4.47")
    loop.fetched = min(batches, (batches / group) * group + (samples % group || group));
  const reachesTheEnd = loop.fetched === batches;
  if (era < "4.47") loop.leftover = reachesTheEnd && batches <= group ? "both" : "carry";
  else if (!reachesTheEnd) loop.leftover = "leak";
  if (isFrom(version, "4.55")) loop.divisor = "group";
  else if (era > "4.45" && !isFrom(version, "4.48")) loop.divisor = "none";
}

/** @type {(run: Run, loop: Loop) => void} */
function planLightning({ limit_train_batches: limit, max_steps }, loop) {
  const { batches } = loop;
  if (limit !== null) {
    loop.fetched = min(batches, typeof limit === "bigint" ? limit : BigInt(Math.floor(Number(batches) * limit)));
    if (limit && batches && !loop.fetched) throw new RunError("limit_train_batches", "limit_too_small", { batches });
  }
  const inEpochs = loop.epochs && loop.epochs * divideUp(loop.fetched, loop.group);
  loop.announced = min(inEpochs ?? max_steps ?? 0n, max_steps ?? inEpochs ?? 0n);
}
