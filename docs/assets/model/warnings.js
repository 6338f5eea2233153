// What a person should hear before starting a run, as in _warnings.py.

import { rank, times } from "./frameworks.js";
import { groupOf, min, ratio, shortBatchesIn, surplusOf, unappliedVisits, updatesAfter } from "./loop.js";
import { data, message } from "./messages.js";
import { parseVersion } from "./run.js";

/** @import { Loop } from "./loop.js" */
/** @import { Message } from "./messages.js" */
/** @import { Run } from "./run.js" */
/** @typedef {{code: string, message: Message, remedy: Message}} Warning */

/** @type {(loop: Loop, update: bigint) => boolean} */
function isMisweighted(loop, update) {
  const { start, end, divisor } = groupOf(loop, update);
  const short = shortBatchesIn(loop, end) - shortBatchesIn(loop, start);
  return (short > 0 && short < end - start) || divisor !== end - start;
}

/** @type {(run: Run, loop: Loop, microsteps: bigint) => Warning[]} */
export function warningsFor(run, loop, microsteps) {
  const { epochs, max_steps, version } = run;
  const { batches, fetched, samples, epochLength: length } = loop;
  const updates = updatesAfter(loop, microsteps);
  const known = { ...run, ...loop, microsteps, updates, epochs };
  /** @type {Warning[]} */
  const found = [];
  /** @type {(applies: unknown, code: string, more?: object) => void} */
  const warn = (applies, code, more) => {
    const values = { ...known, ...more };
    if (applies)
      found.push({ code, message: message(`warning.${code}`, values), remedy: message(`remedy.${code}`, values) });
  };
  warn(!microsteps, batches ? "no_batches_allowed" : "no_batches", { needed: loop.size * loop.processes });
  if (microsteps) {
    warn(!updates, "no_updates");
    if (run.framework === "hf-trainer") {
      const reached = ratio(microsteps, batches);
      if (epochs && max_steps) warn(true, "max_steps_overrides", { reached });
      else warn(epochs && reached < epochs && microsteps < times(epochs, batches), "ends_early", { reached });
      warn(updates && updates < (loop.maxUpdates ?? 0), "updates_missing", { planned: loop.maxUpdates });
      warn(fetched < batches && microsteps > fetched, "batches_skipped");
    } else if (epochs && max_steps) {
      if (microsteps < times(epochs, fetched)) warn(true, "max_steps_first", { reached: ratio(microsteps, fetched) });
      else warn(updates < max_steps, "max_steps_not_reached");
    }
    if (length) warn(batches % length && microsteps >= batches, "epoch_cut_short", { length, short: batches % length });

    const visits = unappliedVisits(loop, microsteps);
    warn(visits, "never_applied", { visits });
    const telling = min(updatesAfter(loop, fetched - 1n) + 1n, updates);
    const update = telling && [1n, telling].find((candidate) => isMisweighted(loop, candidate));
    warn(update, loop.divisor === "none" ? "undivided" : "misweighted", { update });

    warn(loop.lastSize === 1n && shortBatchesIn(loop, microsteps), "single_sample");
    const surplus = surplusOf(loop);
    warn(surplus * 10n >= samples && fetched === batches && microsteps >= batches, "much_padded", { count: surplus });
    warn(-surplus * 10n >= samples, "much_dropped", { count: -surplus });
  }
  if (version) {
    const span = [data.releases[run.framework][0], data.releases[run.framework].at(-1) ?? ""];
    const [oldest, newest] = span.map((end) => rank(end, parseVersion(version)?.length));
    const recorded = [...new Set(span)].join(" – ");
    warn(rank(version) < oldest || rank(version) > newest, "unverified_version", { recorded });
  }
  return found;
}
