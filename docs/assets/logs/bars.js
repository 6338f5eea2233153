// Explains the progress bars of Keras and Lightning, as bars.py does.

import { plan } from "../model/frameworks.js";
import { divideUp } from "../model/loop.js";
import { runFrom } from "./fitting.js";

/** @type {(seen: import("./evidence.js").Evidence, answer: import("./explanation.js").Explanation) => void} */
export function explainBar(seen, answer) {
  const { framework, epochs, max_steps } = seen;
  const [known, isKeras] = [answer.run, framework === "keras"];
  const batches = isKeras && seen.samples ? undefined : seen.bar_length;
  /** @type {(key: string, values: Record<string, unknown>) => void} */
  const nothingFits = (key, values) => {
    answer.matches = [];
    answer.say(key, values);
    answer.say(`${framework}_causes`);
  };
  answer.matches = [known.framework];
  if (isKeras && seen.samples) answer.say("old_keras", { samples: seen.samples });
  else if (batches) answer.say(`${framework}_unit`, { batches });
  if (max_steps) answer.say("lightning_max_steps", { updates: max_steps });
  else if (epochs && batches) answer.say("bar_total", { epochs, batches, microsteps: epochs * batches });
  if (!seen.finished) answer.say("cut_short");

  if (known.samples && known.batch_size) {
    const run = runFrom({ ...(known.max_steps ? {} : { epochs: seen.epoch_number || 1n }), ...known });
    const predicted = plan(run).fetched;
    if (batches === undefined || batches === predicted) answer.workOut(run);
    else nothingFits("bar_differs", { predicted, batches });
  } else if (batches && known.samples) {
    const share = plan(runFrom({ ...known, batch_size: 1n, epochs: 1n })).batches;
    const [smallest, largest] = [divideUp(share, batches), batches > 1 ? divideUp(share, batches - 1n) - 1n : share];
    if (smallest > largest) nothingFits("no_batch_size", { batches });
    else answer.say(smallest < largest ? "batch_sizes" : "batch_size", { smallest, largest });
  } else if (batches && (isKeras || known.batch_size)) {
    answer.sampleRange(batches, batches, known.batch_size ?? 32n, known.world_size ?? 1n);
    if (isKeras) answer.say("keras_held_out");
  }
  if (!known.accumulation) answer.say("no_accumulation");
  answer.askFor("samples", "batch_size", "accumulation");
}
