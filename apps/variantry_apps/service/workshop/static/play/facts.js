// Whatever else the rules report about a position, such as the pieces that are still face down.

import { asTitle, withSpaces } from "../support/words.js";

const SHOWN_ELSEWHERE =
  /^(hands|roll|due|out|moves_left|announced|captured|checks_by|captures_by|refusals|shown)$|fen/;

/** @param {GameData} gameData @param {PositionView} position @returns {[string, string][]} */
export function factsOf({ variant: { sides }, drawn_facts }, { info }) {
  return Object.entries(info).flatMap(([name, value]) => {
    const isCounter = sides.some((side) => typeof Object(value)[side] === "number");
    const isShown = SHOWN_ELSEWHERE.test(name) || isCounter || drawn_facts.includes(name);
    const text = isShown ? "" : inWords(value);
    return text ? [[asTitle(name), text]] : [];
  });
}

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (value === true) return "yes";
  if (!value || typeof value !== "object") return value ? String(value) : "";
  const entries = Object.entries(value).filter(([, each]) => inWords(each));
  if (entries.some(([, each]) => typeof each === "object")) {
    return entries.map(([key, each]) => `${asTitle(key)}: ${inWords(each)}`).join("\n");
  }
  return entries
    .map(([key, each]) => withSpaces(key) + (each === true ? "" : ` ${inWords(each)}`))
    .join(", ");
}
