// Dates and titles in words.

import { _, language } from "../../../component/static/support/language.js";
import { term } from "../../../component/static/support/words.js";

/** As the browser has it, if that is the page's language too, so that its region counts. */
const locale = () => navigator.languages.find((each) => each.startsWith(language)) ?? language;

/** @param {number} milliseconds Since 1970. */
export const dateText = (milliseconds) =>
  new Date(milliseconds).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** @param {number} milliseconds Since 1970. */
export const timeText = (milliseconds) => new Date(milliseconds).toLocaleTimeString(locale());

/** A definition without a title is called "custom", which tells a player nothing.
 * @param {Variant} variant */
export const titleOf = ({ title }, otherwise = _("Edited variant")) =>
  title === "custom" ? otherwise : title;

/** For the name of a file to download. @param {string} name */
export const fileStem = (name) =>
  (name.replace(/\.toml$/i, "").match(/[\p{L}\p{N}_]+/gu) ?? ["variant"]).join("-").toLowerCase();

/** The value of an option. @param {Value | undefined} value */
export function valueInWords(value) {
  if (typeof value === "boolean") return value ? _("yes") : _("no");
  if (typeof value === "number") return value.toLocaleString(language);
  return value ? term(value) : _("not set");
}
