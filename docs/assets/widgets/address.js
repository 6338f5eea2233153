// The calculator's state, in its address. Links to it are a released interface.

import { data, python } from "../model/messages.js";
import { attempt, FIELDS, RunError, readField } from "../model/run.js";

/** @import { Texts } from "../model/run.js" */

/**
 * What the address leaves out comes from the running example. A field that is empty stays so.
 * @type {(query: URLSearchParams) => Texts}
 */
export function readAddress(query) {
  const texts = { ...data.example };
  if (query.has("max_steps")) delete texts.epochs;
  for (const field of FIELDS) {
    const typed = query.get(field);
    if (typed?.trim()) texts[field] = typed;
    else if (typed !== null) delete texts[field];
  }
  return texts;
}

/** @type {(texts: Texts) => string} */
export function addressOf(texts) {
  const query = new URLSearchParams();
  for (const field of FIELDS) {
    if (field in texts) {
      const value = attempt(() => readField(field, texts[field]));
      query.set(field, value instanceof RunError ? texts[field] : typeof value === "number" ? python(value) : value);
    } else if (field in data.example && !(field === "epochs" && texts.max_steps)) query.set(field, "");
  }
  return `?${query}`;
}
