// Turning names, numbers and outcomes into words.

import { _, language, translationOf } from "./language.js";

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name that a definition or a rule has chosen, such as "no_legal_move". @param {string} name */
export function term(name) {
  const words = name.replaceAll("_", " ");
  const [side, piece, ...more] = words.split(" ").map((word) => translationOf(word));
  const ofSide = side && piece && !more.length && _("{side} {piece}", { side, piece });
  // A single letter is the name of a cell or of a move, and no word.
  return (name.length > 1 && (translationOf(name) || translationOf(words) || ofSide)) || words;
}

/** @param {string} name */
export const asTitle = (name) => capitalise(term(name));

/** On two boards, a seat such as "white_a" has its board's letter. @param {string} seat */
export function sideName(seat) {
  const [, side, board] = seat.match(/^(.+)_([ab])$/) ?? [];
  return side ? `${asTitle(side)} ${board.toUpperCase()}` : asTitle(seat);
}

/** @param {{name: string}} piece */
export const pieceName = ({ name }) => term(name);

/** Such as "red horse". @param {Token} piece */
export function pieceWithSide(piece) {
  const name = pieceName(piece);
  return piece.side ? _("{side} {piece}", { side: term(piece.side), piece: name }) : name;
}

/** A move that is a word, such as "swap". Any other stays as it is. If the word has other meanings,
 * its rule gives it to translators as "drop (a move)". @param {string} move */
export const moveName = (move) =>
  move === "pass" ? _("pass") : translationOf(`${move} (a move)`) || term(move);

/** Such as "a, b and c". @param {string[]} words @param {"conjunction" | "disjunction"} type */
export const series = (words, type = "conjunction") =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(words);

/** @param {string[]} sides */
export const sideNames = (sides) => series(sides.map(sideName));

/** Joins whole sentences, and leaves out the empty ones. @param {string[]} all */
export const sentences = (...all) => all.filter(Boolean).join(" ").replaceAll("。 ", "。");

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.ceil(Math.max(0, seconds));
  const [days, hours] = [Math.floor(whole / 86_400), Math.floor(whole / 3600) % 24];
  if (days) return _("{days} d {hours} h", { days, hours });
  const [minutes, rest] = [Math.floor(whole / 60) % 60, whole % 60];
  const parts = hours ? [hours, minutes, rest] : [minutes, rest];
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

/** @param {string} reason */
export const disabledText = (reason) => _("Disabled. {reason}.", { reason: capitalise(reason) });

/** @param {Outcome} outcome */
export function scoresText({ scores }) {
  const each = Object.entries(scores ?? {}).map(
    ([side, score]) => `${sideName(side)} ${score.toLocaleString(language)}`,
  );
  return each.length ? _("Score: {scores}.", { scores: each.join(", ") }) : "";
}
