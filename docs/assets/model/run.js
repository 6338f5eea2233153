// Reads and checks a run from typed text, as _typed.py and _run.py do.

import { data, message } from "./messages.js";

/**
 * @typedef {Record<string, string>} Texts
 * @typedef {object} Run
 * @property {bigint} samples
 * @property {bigint} batch_size
 * @property {bigint | number | null} epochs
 * @property {bigint | null} max_steps
 * @property {bigint} accumulation
 * @property {boolean} drop_last
 * @property {bigint} world_size
 * @property {string} framework
 * @property {string | null} version
 * @property {string | null} remainder
 * @property {boolean} sampler_drop_last
 * @property {bigint | number | null} limit_train_batches
 * @property {bigint | null} steps_per_epoch
 * @property {number | null} validation_split
 */

/** @type {Record<string, any>} */
export const DEFAULTS = {
  samples: null,
  batch_size: null,
  epochs: null,
  max_steps: null,
  accumulation: 1n,
  drop_last: false,
  world_size: 1n,
  framework: "pytorch",
  version: null,
  remainder: null,
  sampler_drop_last: false,
  limit_train_batches: null,
  steps_per_epoch: null,
  validation_split: null,
};
export const FIELDS = Object.keys(DEFAULTS);
/** @type {Record<string, string[]>} */
export const CHOICES = {
  framework: ["pytorch", "hf-trainer", "accelerate", "lightning", "keras"],
  remainder: ["flush", "carry", "discard", "leak"],
};
const NUMBER = /^([+-]?)(\d+(?:_\d+)*|[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+)|)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?$/;
const VERSION = /^[vV]?(\d{1,4}(?:\.\d{1,4}){0,2})(?:[-.+_]?[a-zA-Z][\w.+-]{0,40}|\+[\w.]{1,40})?$/;

export class RunError extends Error {
  /** @param {string} field @param {string} problem @param {Record<string, unknown>} [values] */
  constructor(field, problem, values) {
    super(problem);
    this.field = field;
    this.problem = message(`error.${problem}`, values);
  }

  /** @param {Texts} texts */
  sentence(texts) {
    const key = this.field in texts ? "error.line" : "error.missing";
    return message(key, { field: this.field, value: shown(texts[this.field] ?? ""), problem: this.problem });
  }
}

/** @type {<T>(work: () => T) => T | RunError} */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof RunError) return error;
    throw error;
  }
}

/** @type {(typed: string) => string} */
export function shown(typed) {
  const signs = [...typed];
  const clipped = signs.slice(0, 60).join("") + (signs.length > 60 ? "…" : "");
  return clipped.replace(/(?![ \u200c])[\p{C}\p{Z}]/gu, "�") || "''";
}

/** @type {(typed: string) => string} */
export const plain = (typed) =>
  typed
    .replace(/[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\u061c]/g, "")
    .replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٫٬،−\u00a0\u202f\u2009]/g, (sign) => ".,,-"["٫٬،−".indexOf(sign)] ?? " ")
    .replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "");

/** @type {(version: string) => number[] | undefined} */
export const parseVersion = (version) => VERSION.exec(version)?.[1].split(".").map(Number);

/** @type {(field: string, spelled: string) => bigint | number} */
function parseNumber(field, spelled) {
  const found = spelled.length <= 100 && NUMBER.exec(spelled);
  if (!found || !(found[2] || found[3])) throw new RunError(field, /^\d+,\d+$/.test(spelled) ? "comma" : "number");
  const [, sign, grouped, decimals, power = "0"] = found;
  const whole = grouped.replace(/\D/g, "");
  const scale = +power - (decimals ?? "").length;
  if ((decimals === undefined || +power > 0) && scale >= 0) {
    return BigInt(sign + whole + (decimals ?? "") + "0".repeat(scale));
  }
  return Number(`${sign}${whole || 0}.${decimals ?? ""}e${power}`) + 0;
}

/** @type {(field: string, value: string) => RunError} */
function unknown(field, value) {
  const choices = CHOICES[field];
  const names = [
    ...choices.map((name) => [name, name]),
    ...Object.entries(field === "framework" ? data.otherNames : {}),
  ];
  /** @type {(name: string) => Set<string>} */
  const pairs = (name) => new Set([...`${name} `].map((sign, at, all) => (all[at - 1] ?? " ") + sign));
  const typed = pairs([...value].slice(0, 40).join("").toLowerCase());
  let [best, nearest] = [0, ""];
  for (const [name, choice] of names) {
    const all = new Set([...typed, ...pairs(name)]).size;
    const likeness = (typed.size + pairs(name).size - all) / all;
    if (likeness > best) [best, nearest] = [likeness, choice];
  }
  return new RunError(field, best >= 0.2 ? "nearest" : "choice", { nearest, choices });
}

/** @type {(field: string, typed: string) => any} */
export function readField(field, typed) {
  const spelled = plain(typed);
  /** @type {(sound: unknown, problem: string) => void} */
  const need = (sound, problem) => {
    if (!sound) throw new RunError(field, problem);
  };
  if (field in CHOICES && !CHOICES[field].includes(spelled)) throw unknown(field, spelled);
  if (field === "version") need(parseVersion(spelled), "version");
  if (field in CHOICES || field === "version") return spelled;
  if (DEFAULTS[field] === false) {
    need(/^(true|false|0|1)$/i.test(spelled), "flag");
    return /t|1/i.test(spelled);
  }
  const number = parseNumber(field, spelled);
  if (field === "validation_split") {
    need(number >= 0 && number < 1, "split");
    return Number(number);
  }
  need(number <= 10n ** 18n, "too_large");
  const isWhole = typeof number === "bigint" || Number.isInteger(number);
  if (field === "epochs") need(number > 0, "positive");
  else if (field === "limit_train_batches") {
    need(number >= 0 && (number <= 1 || isWhole), "limit");
    if (number <= 1) return number; // 1 is one batch, and 1.0 is all of them
  } else need(typeof number === "bigint" && number > 0, field === "max_steps" ? field : "whole");
  return isWhole ? BigInt(number) : number;
}

/** @type {(texts: Texts) => Run} */
export function parseRun(texts) {
  const run = { ...DEFAULTS };
  for (const field of FIELDS) {
    if (field in texts) run[field] = readField(field, texts[field]);
    else if (field === "samples" || field === "batch_size") throw new RunError(field, "whole");
  }
  return checked(run);
}

/** @type {(run: Record<string, any>) => Run} */
export function checked(run) {
  const { framework } = run;
  for (const [field, owners] of Object.entries(data.owners)) {
    if (!owners.includes(framework) && run[field] !== DEFAULTS[field]) {
      throw new RunError(field, owners[1] ? `keras_${field}` : "foreign_option", { framework, owner: owners[0] });
    }
  }
  if (!run.epochs && !run.max_steps) throw new RunError("epochs", framework === "keras" ? "needs_epochs" : "no_end");
  if (framework !== "hf-trainer") {
    if (typeof run.epochs === "number") throw new RunError("epochs", "fractional_epochs", { framework });
  } else if (`${parseVersion(run.version ?? "")}` === "4") throw new RunError("version", "vague_version");
  return /** @type {Run} */ (run);
}
