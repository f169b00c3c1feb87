// The report on a playtest, in words and as bar charts.

import { byId, make, setVariables } from "../../../component/static/support/dom.js";
import { _, language, ngettext } from "../../../component/static/support/language.js";
import { asTitle } from "../../../component/static/support/words.js";

const MOST_BINS = 10;

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string | number} low @param {string | number} high */
const rangeText = (low, high) => _("{low} to {high}", { low, high });

/** @param {string} label @param {number} share @param {string} text @param {number[]} [range] */
function row(label, share, text, range) {
  const bar = make("div", { className: range ? "bar with-range" : "bar" });
  setVariables(bar, { share: Math.max(0, share), low: range?.[0] ?? 0, high: range?.[1] ?? 0 });
  return make("tr", {}, make("th", {}, asTitle(label)), make("td", {}, bar), make("td", {}, text));
}

/** @param {string} title @param {HTMLElement[]} rows */
const chart = (title, rows) =>
  rows.length ? [make("table", { className: "chart" }, make("caption", {}, title), ...rows)] : [];

/** @param {[string, number][]} counts */
function countRows(counts) {
  const most = Math.max(1, ...counts.map(([, count]) => count));
  return counts.map(([label, count]) => row(label, count / most, count.toLocaleString(language)));
}

/** @param {number[]} lengths @returns {[string, number][]} */
function bins(lengths) {
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const step = 5 * Math.ceil((longest - shortest + 1) / (5 * MOST_BINS));
  const first = Math.floor(shortest / step);
  return Array.from({ length: Math.floor(longest / step) - first + 1 }, (_, index) => {
    const low = (first + index) * step;
    const inside = lengths.filter((length) => length >= low && length < low + step);
    return [rangeText(low, low + step - 1), inside.length];
  });
}

/** @param {PlaytestReport} report */
export function drawReport(report) {
  const results = Object.values(report.results).map(({ text, games, share, interval }) =>
    row(
      text,
      share,
      `${games} (${rangeText(percent(interval[0]), percent(interval[1]))})`,
      interval,
    ),
  );
  const ranges = _("Each line shows the range in which the true share lies, with 95% confidence.");
  byId("report").replaceChildren(
    ...chart(ngettext("Results of {n} game", "Results of {n} games", report.games), results),
    make("small", {}, ranges),
    make("ul", {}, ...report.summary.map((line) => make("li", {}, line))),
    ...chart(_("Game length in plies"), countRows(bins(report.lengths))),
    ...chart(
      _("How the games ended"),
      countRows(Object.entries(report.endings).map(([key, n]) => [report.ending_texts[key], n])),
    ),
    ...chart(
      _("Moves made by each kind of piece"),
      countRows(Object.entries(report.moves_by_piece)),
    ),
    ...chart(_("What each kind of piece is worth"), countRows(Object.entries(report.piece_values))),
  );
}
