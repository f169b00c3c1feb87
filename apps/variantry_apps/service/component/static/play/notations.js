// What the notations mean for the page: their titles, the first choice, and the labels of the files.

import { _, language } from "../support/language.js";
import { capitalise } from "../support/words.js";

const DIGITS = "123456789";
/** In these, each side counts the files from its own right, with its own numerals.
 * @type {Record<string, string[] | undefined>} */
export const FILE_NUMBERS = {
  chinese: ["一二三四五六七八九", DIGITS],
  vietnamese: [DIGITS, DIGITS],
  wxf: [DIGITS, DIGITS],
};
/** @type {Record<string, string>} */
const NATIVE = { vi: "vietnamese", zh: "chinese" };

/** @param {Variant} variant */
export const notationsOf = ({ notations }) => [...new Set([...notations, "coordinates"])];

/** Any other notation's name is an abbreviation, or the name of its maker. @param {string} name */
export function notationTitle(name) {
  /** @type {Record<string, string>} */
  const titles = {
    alphanumeric: _("Letters and numbers"),
    chinese: _("Chinese"),
    coordinates: _("Coordinates"),
    numeric: _("Numbers"),
    san: _("Algebraic"),
    vietnamese: _("Vietnamese"),
  };
  return titles[name.split(":")[0]] ?? (name.length > 4 ? capitalise(name) : name.toUpperCase());
}

/** @param {string[]} names */
const keyFor = (names) => `variantry-notation:${language}:${names}`;

/** The user's own choice comes first, then the page's, and then the one of the language.
 * @param {string[]} names @param {string | null} ofThePage */
export function firstNotation(names, ofThePage) {
  const wanted = [ofThePage, NATIVE[language.split("-")[0]]];
  try {
    wanted.unshift(localStorage.getItem(keyFor(names)));
  } catch {} // the browser lets this page keep nothing
  return wanted.find((name) => name && names.includes(name)) ?? names[0];
}

/** @param {string[]} names @param {string} chosen */
export function keepNotation(names, chosen) {
  try {
    localStorage.setItem(keyFor(names), chosen);
  } catch {} // it then lasts until the page is left
}
