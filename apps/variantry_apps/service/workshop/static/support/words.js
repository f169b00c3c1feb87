// Turning names, numbers and outcomes into words.

/** @param {string} name Such as "no_legal_move". */
export const withSpaces = (name) => name.replaceAll("_", " ");

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name */
export const asTitle = (name) =>
  capitalise(withSpaces(name.replace(/_[ab]$/, (board) => board.toUpperCase())));

/** Such as "a, b and c". @param {string[]} words */
export const series = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {string[]} sides */
export const sideNames = (sides) => series(sides.map(asTitle));

/** Such as "Red has" or "Red and Blue have".
 * @param {string[]} sides @param {string} one @param {string} several */
export const withVerb = (sides, one, several) =>
  `${sideNames(sides)} ${sides.length > 1 ? several : one}`;

/** @param {number} number @param {string} noun */
export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.ceil(Math.max(0, seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} milliseconds Since 1970. */
export const dateText = (milliseconds) =>
  new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** A definition without a title is called "custom", which tells a player nothing.
 * @param {Variant} variant */
export const titleOf = ({ title }, otherwise = "Edited variant") =>
  title === "custom" ? otherwise : title;

/** @param {Outcome} outcome */
export function scoresText({ scores }) {
  const each = Object.entries(scores ?? {}).map(([side, n]) => `${asTitle(side)} ${n}`);
  return each.length ? `${each.join(", ")}.` : "";
}

/** @param {Outcome} outcome */
export function outcomeText(outcome) {
  const { winner, reason, ranking, details } = outcome;
  if (reason === "aborted") return "The game was aborted.";
  const winners = outcome.winners.length || !winner ? outcome.winners : [winner];
  const result = winners.length ? withVerb(winners, "wins", "win") : "Draw";
  const margin = details.margin && !outcome.scores ? ` by ${counted(details.margin, "point")}` : "";
  const why = reason === "unknown" || margin ? "" : `: ${withSpaces(reason)}`;
  const isRanked = ranking.length > 2 || (ranking.length === 2 && !winners.length);
  const places = ranking.map((sides, index) => `${index + 1}. ${sideNames(sides)}`).join(", ");
  const times = winners.length ? (outcome.multiplier ?? 1) : 1;
  const worth = times > 1 ? `The win is worth ${times} times the stake.` : "";
  return [
    `${result}${margin}${why}.`,
    worth,
    scoresText(outcome),
    isRanked ? `Places: ${places}.` : "",
  ]
    .filter(Boolean)
    .join(" ");
}
