// The arithmetic of a training loop, as in _loop.py.

/**
 * @typedef {object} Loop
 * @property {bigint} samples
 * @property {bigint} batches
 * @property {bigint} fetched
 * @property {bigint} size
 * @property {bigint} lastSize
 * @property {bigint} processes
 * @property {bigint} group
 * @property {string} leftover
 * @property {bigint | null} epochs
 * @property {bigint | null} maxUpdates
 * @property {bigint | null} epochLength
 * @property {string} divisor
 * @property {bigint | null} announced
 * @property {bigint} perEpoch
 * @typedef {(loop: Loop, count: bigint) => bigint} Formula
 * @typedef {(a: bigint, b: bigint) => bigint} Operator
 */

/** @type {Operator} */
export const min = (a, b) => (a < b ? a : b);
/** @type {Operator} */
export const max = (a, b) => (a > b ? a : b);
/** @type {Operator} */
export const divideUp = (a, b) => (a + b - 1n) / b;
/** @type {Operator} */
export const gcd = (a, b) => (b ? gcd(b, a % b) : a);
/** @type {(loop: Loop) => bigint} */
const periodOf = ({ fetched, group }) => (fetched * group) / gcd(fetched, group);

/**
 * Python's `a / b`, which rounds once. The extra low bit marks an inexact quotient.
 * @type {(a: bigint, b: bigint) => number}
 */
export const ratio = (a, b) => Number(((a << 200n) / b) * 2n + ((a << 200n) % b ? 1n : 0n)) / 2 ** 201;

/** @type {Formula} */
export function updatesAfter(loop, microsteps) {
  const { fetched, group, leftover } = loop;
  if (!microsteps || leftover === "carry") return microsteps / group;
  const passes = microsteps / fetched;
  if (leftover === "both") return microsteps / group + passes - microsteps / periodOf(loop);
  return passes * (leftover === "flush" ? divideUp(fetched, group) : fetched / group) + (microsteps % fetched) / group;
}

/** @type {Formula} */
export function microstepsUntil(loop, updates) {
  const { fetched, group, leftover } = loop;
  if (!updates || leftover === "carry") return updates * group;
  const period = leftover === "both" ? periodOf(loop) : fetched;
  const each = updatesAfter(loop, period);
  if (leftover !== "both")
    return ((updates - 1n) / each) * period + min((((updates - 1n) % each) + 1n) * group, period);
  const [rest, sum] = [updates % each, group + fetched];
  return (updates / each) * period + min(divideUp(rest * fetched, sum) * group, divideUp(rest * group, sum) * fetched);
}

/** @type {Formula} */
export const shortBatchesIn = (loop, microsteps) =>
  microsteps && loop.fetched === loop.batches && loop.lastSize < loop.size ? microsteps / loop.batches : 0n;

/** @type {Formula} */
export const visitsAfter = (loop, microsteps) =>
  (microsteps * loop.size - shortBatchesIn(loop, microsteps) * (loop.size - loop.lastSize)) * loop.processes;

/**
 * Samples repeated in each pass or, when negative, dropped.
 * @type {(loop: Loop) => bigint}
 */
export const surplusOf = (loop) =>
  (loop.batches && ((loop.batches - 1n) * loop.size + loop.lastSize) * loop.processes) - loop.samples;

/** @type {(loop: Loop) => boolean} */
export const makesUpdates = (loop) => loop.fetched >= (/discard|leak/.test(loop.leftover) ? loop.group : 1n);

/** @type {Formula} */
export function microstepsInEpochs(loop, epochs) {
  const length = loop.epochLength ?? loop.fetched;
  const perPass = divideUp(loop.fetched, length);
  return (epochs / perPass) * loop.fetched + (epochs % perPass) * length;
}

/** @type {(loop: Loop) => bigint} */
export function totalMicrosteps(loop) {
  const limits = [];
  if (loop.epochs && loop.fetched) limits.push(microstepsInEpochs(loop, loop.epochs));
  if (loop.maxUpdates && makesUpdates(loop)) limits.push(microstepsUntil(loop, loop.maxUpdates));
  return limits.reduce(min, limits[0] ?? 0n);
}

/** @type {Formula} */
export function unappliedVisits(loop, microsteps) {
  const last = microstepsUntil(loop, updatesAfter(loop, microsteps));
  const atTheEnd = visitsAfter(loop, microsteps) - visitsAfter(loop, last);
  if (loop.leftover !== "discard" || !last) return atTheEnd;
  const { fetched, group } = loop;
  return (
    atTheEnd + ((last - 1n) / fetched) * (visitsAfter(loop, fetched) - visitsAfter(loop, fetched - (fetched % group)))
  );
}

/** @type {(loop: Loop, update: bigint) => {start: bigint, end: bigint, divisor: bigint}} */
export function groupOf(loop, update) {
  const end = microstepsUntil(loop, update);
  const start = loop.leftover === "discard" ? end - loop.group : microstepsUntil(loop, update - 1n);
  return { start, end, divisor: { group: end - start, none: 1n }[loop.divisor] ?? loop.group };
}
