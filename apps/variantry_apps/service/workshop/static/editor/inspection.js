// The value of the part of a condition that is under the cursor: marks on the board, and a line.

import { byId, inputById, make, setText } from "../../../component/static/support/dom.js";
import { _, ngettext } from "../../../component/static/support/language.js";
import { sideName } from "../../../component/static/support/words.js";
import { board } from "../screen.js";
import { requestPatiently } from "../support/outages.js";

/** @typedef {import("../../../component/static/play/game-view.js").GameView} GameView */

const DELAY = 200; // milliseconds for which the cursor must rest
const MOST_NAMED = 16;

/** The latest question, which is the only one whose answer is shown. */
let asked = "";
/** @type {GameView | null} */
let askedOf = null;
let timer = 0;
let asking = new AbortController();

/**
 * @param {{key: string, before: string, after: string} | undefined} condition
 * @param {import("../preview.js").Preview | undefined} preview From the latest text that loaded.
 */
export function inspect(condition, preview) {
  const view = board.view;
  const question = condition && preview && view && questionAbout(condition, preview, view);
  const text = question ? JSON.stringify(question) : "";
  if (text === asked && view === askedOf) return;
  [asked, askedOf] = [text, view];
  clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  if (!question) return show("");
  if ("fen" in question && view.position.unknown.length) {
    return show(_("No value is shown while a game hides cells from you."));
  }
  timer = setTimeout(async () => {
    const onoutage = (/** @type {Error} */ error) => signal.aborted || show(error.message);
    /** @type {PartValue} */
    const answer = await requestPatiently("workshop/condition", question, {
      signal,
      onoutage,
    }).catch((error) => ({ mistake: error.message }));
    if (signal.aborted) return;
    const moves = condition.key === "if" ? (answer.moves ?? []) : [];
    show(inWords(answer, moves.length > 0, question.move), answer.cells, moves);
  }, DELAY);
}

/** Only an `if` is known to see the board before the move, so no other key is tried with one.
 * @param {{key: string, before: string, after: string}} condition
 * @param {import("../preview.js").Preview} preview @param {GameView} view */
function questionAbout({ key, before, after }, { gameData, rules, seed }, view) {
  return {
    ...rules,
    // The FEN of a preview has only what the first side sees.
    ...(view.position === gameData.positions[0] ? { seed } : { fen: view.position.fen }),
    condition: before + after,
    cursor: [...before].length,
    move: key === "if" ? inputById("tried-move").value : "",
  };
}

/** @param {PartValue} answer @param {boolean} hasMoves @param {string} move */
function inWords({ mistake, part = "", side = "", needs_move, cells, value }, hasMoves, move) {
  if (mistake) return _("No value: {mistake}.", { mistake });
  if (!cells && value === undefined) {
    if (hasMoves) return _("“{part}” depends on a move. Choose one.", { part });
    return _("“{part}” depends on a move, so no value is shown.", { part });
  }
  const words = { side: sideName(side), move, part, value: cells ? setInWords(cells) : `${value}` };
  if (needs_move) return _("For {side} playing {move}, “{part}” is {value}.", words);
  return _("For {side}, “{part}” is {value}.", words);
}

/** @param {string[]} all */
function setInWords(all) {
  if (!all.length) return _("an empty set");
  const cells = all.slice(0, MOST_NAMED).join(", ") + (all[MOST_NAMED] ? ", …" : "");
  return ngettext("a set of {n} cell: {cells}", "a set of {n} cells: {cells}", all.length, {
    cells,
  });
}

/** @param {string} line @param {string[]} cells @param {string[]} moves */
function show(line, cells = [], moves = []) {
  setText("part-value", line);
  const list = byId("tried-move");
  list.parentElement?.toggleAttribute("hidden", !moves.length);
  // The chosen move is kept while the cursor visits parts that need none.
  if (moves.length && list.dataset.moves !== `${moves}`) {
    const chosen = inputById("tried-move").value;
    list.dataset.moves = `${moves}`;
    list.replaceChildren(
      make("option", { value: "" }, _("no move")),
      ...moves.map((move) => make("option", { selected: move === chosen }, move)),
    );
  }
  board.view?.markSet(cells);
}
