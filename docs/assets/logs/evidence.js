// What a log says about one run, as in evidence.py.

/**
 * @typedef {{value: number, tolerance: number}} Epoch
 * @typedef {object} Evidence
 * @property {string} [framework]
 * @property {bigint} [samples]
 * @property {bigint} [batch_size]
 * @property {bigint} [world_size]
 * @property {bigint} [epochs]
 * @property {bigint} [max_steps]
 * @property {bigint} [global_batch_size]
 * @property {bigint} [planned_epochs]
 * @property {bigint} [planned_updates]
 * @property {bigint} [updates_per_epoch]
 * @property {bigint} [bar_length]
 * @property {bigint} [epoch_number]
 * @property {bigint} [first_bar]
 * @property {bigint} [other_bar]
 * @property {bigint} [step]
 * @property {Epoch} [epoch]
 * @property {[bigint, Epoch][]} [points]
 * @property {boolean} [limit_given]
 * @property {boolean} [resumed]
 * @property {boolean} [stopped_early]
 * @property {boolean} [finished]
 * @typedef {Record<string, any>} Fields
 */

const IDENTITY = [
  "framework",
  "samples",
  "batch_size",
  "accumulation",
  "global_batch_size",
  "planned_epochs",
  "planned_updates",
  "bar_length",
];

/** @type {(logged: unknown, other: unknown) => boolean} */
export const differs = (logged, other) => logged !== undefined && logged !== other;

/** @type {(a: Fields, b: Fields) => boolean} */
export const agree = (a, b) => IDENTITY.every((name) => b[name] === undefined || !differs(a[name], b[name]));

/** @type {(a: Evidence, b: Evidence) => Evidence} */
export function joined(a, b) {
  const order =
    +!!a.finished - +!!b.finished || +!!a.points?.length - +!!b.points?.length || (a.step ?? 0n) - (b.step ?? 0n);
  const [first, second] = order > 0 ? [a, b] : [b, a];
  const said = Object.entries(first).filter(([, value]) => (Array.isArray(value) ? value.length : value));
  return { ...second, ...Object.fromEntries(said), epoch: first.epoch, step: first.step };
}

/** @type {(epoch: Epoch, exact: number) => boolean} */
export const allows = (epoch, exact) => Math.abs(epoch.value - exact) <= epoch.tolerance;

/** @type {(text: string) => bigint} */
export const whole = (text) => BigInt(text.replace(/\D/g, ""));

/** @type {(text: string, quoted?: boolean) => Epoch} */
export function epochFrom(text, quoted = false) {
  const [value, decimals] = [Number(text), text.replace(/^\d*\.?|e.*/g, "").length];
  const rounding = 0.5 / Number(`1e${Math.min(Math.max(decimals, 2), 9)}`);
  return { value, tolerance: Math.max(rounding, quoted && value >= 100 ? value * 5e-4 : 0) + 1e-9 };
}
