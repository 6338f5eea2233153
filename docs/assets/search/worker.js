// Wraps Material's search worker: one language, text and query folded alike, and whole phrases first.

/**
 * @typedef {{location: string, title: string, text: string, keywords?: string}} Entry
 * @typedef {Entry & {score: number}} Result
 */

const scope = /** @type {any} */ (self);
const options = new URLSearchParams(location.search);
const SEPARATOR = /[\s\-–—،؛؟«»!?;:()[\]{}"'’“”/=×·|*+~^#]+|[.,](?!\d)|&\w+;/;
const HALF_SPACE = "\u200c";
/** @type {Record<string, string>} */
const LETTERS = { ي: "ی", ى: "ی", ئ: "ی", ك: "ک", ة: "ه", ۀ: "ه", أ: "ا", إ: "ا", آ: "ا", ؤ: "و", "٫": "." };

/** @type {Map<string, {title: string, text: string, keywords: string[]}>} */
const phrases = new Map();
/** @type {Set<string>} */
const compounds = new Set(); // words that the pages write with a half-space, joined up
let phrase = "";

/** @type {(text: string) => string} */
const fold = (text) =>
  text
    .toLowerCase()
    .replace(/[يىئكةۀأإآؤ٫]/g, (letter) => LETTERS[letter])
    .replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/(\d)[,٬](?=\d{3})/g, "$1")
    .replace(/[\u064b-\u0655]|[\u0640\u200e\u200f]/g, "")
    .replace(/ه\u200cی(?![آ-ی])/g, "ه");

/** @type {(text: string) => string} */
const squash = (text) => fold(text.replace(/<[^>]*>/g, "")).replace(/[^\p{L}\p{N}_]/gu, "");

/**
 * A word is found whole and by each of its parts.
 * @param {any} token
 */
function indexToken(token) {
  const word = fold(token.toString());
  const joined = word.replaceAll(HALF_SPACE, "");
  if (joined !== word) compounds.add(joined);
  const forms = new Set([joined, ...word.split(/[\u200c.]/), ...word.split("_")].filter(Boolean));
  return [...forms].map((form) => token.clone(() => form));
}

/** @type {(query: string) => string[]} */
function termsOf(query) {
  const words = fold(query).replaceAll(HALF_SPACE, " ").split(SEPARATOR).filter(Boolean);
  const terms = [];
  while (words.length) {
    const joins = [4, 3, 2].find((count) => {
      const joined = words.slice(0, count).join("");
      return count <= words.length && (compounds.has(joined) || Object.hasOwn(scope.TERMS.spellings, joined));
    });
    const word = words.splice(0, joins ?? 1).join("");
    terms.push(Object.hasOwn(scope.TERMS.spellings, word) ? fold(scope.TERMS.spellings[word]) : word);
  }
  return terms.map((term) => term.replaceAll(HALF_SPACE, ""));
}

/** @param {{config: any, docs: Entry[]}} index */
function setUp(index) {
  const isEnglish = options.get("lang") === "en";
  index.docs = index.docs.filter((entry) => entry.location.startsWith("en/") === isEnglish);
  for (const entry of index.docs) {
    /** @type {string[]} */
    const listed = scope.TERMS.keywords[entry.location.replace(/^en\//, "")] ?? [];
    const keywords = listed.filter((keyword) => !isEnglish || !/[آ-ی]/.test(keyword));
    entry.keywords = keywords.join(" ");
    phrases.set(entry.location, {
      title: squash(entry.title),
      text: squash(entry.text),
      keywords: keywords.map(squash),
    });
  }
  const fields = { title: { boost: 20 }, keywords: { boost: 20 }, text: { boost: 1 } };
  index.config = { lang: ["en"], separator: SEPARATOR.source, pipeline: ["stemmer"], fields };
}

/** @type {(result: Result) => number} */
function closeness({ location }) {
  const { title = "", text = "", keywords = [""] } = phrases.get(location) ?? {};
  return keywords.includes(phrase) ? 4 : title === phrase ? 3 : title.includes(phrase) ? 2 : +text.includes(phrase);
}

// This listener comes before Material's, which then sees the changed message.
addEventListener("message", ({ data: message }) => {
  if (typeof message.data !== "string") return setUp(message.data);
  message.data = termsOf(message.data).join(" ");
  phrase = squash(message.data);
});

const post = scope.postMessage.bind(scope);
scope.postMessage = (/** @type {{data?: {items: Result[][]}}} */ message) => {
  const pages = message.data?.items ?? [];
  for (const result of pages.flat()) result.score += 1e9 * closeness(result);
  for (const results of pages) results.sort((a, b) => b.score - a.score);
  pages.sort((a, b) => b[0].score - a[0].score);
  post(message);
};

scope.importScripts("terms.js", `../javascripts/workers/${options.get("stock")}`);
scope.lunr.stemmer = indexToken;
scope.lunr.Pipeline.registerFunction(indexToken, "fold");
