// What the browser keeps. Each thing has a key of its own, so two tabs never write over a list.

import { _ } from "../../../component/static/support/language.js";

/** @param {string} key @returns {any} It is null if nothing readable is kept. */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    const message = _("This browser cannot keep any more. Delete some drafts on the first page.");
    throw new Error(message, { cause: "too_large" });
  }
}

/** What follows the prefix in each key that has it. @param {string} prefix */
export const idsWith = (prefix) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
