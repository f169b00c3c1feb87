// The value of the part of a condition that is under the cursor: marks on the board, and a line.

import { GameView } from "../play/game-view.js";
import { byId, inputById, make, setText } from "../support/dom.js";
import { requestJson } from "../support/service.js";
import { asTitle } from "../support/words.js";

const DELAY = 200; // milliseconds for which the cursor must rest
const MOST_NAMED = 16;

/** The latest question, which is the only one whose answer is shown. */
let asked = "";
/** @type {GameView | null} */
let askedOf = null;
let timer = 0;

/**
 * @param {{key: string, before: string, after: string} | undefined} condition
 * @param {import("../preview.js").Preview | undefined} preview From the latest text that loaded.
 */
export function inspect(condition, preview) {
  const view = GameView.current;
  const question = condition && preview && view && questionAbout(condition, preview, view);
  const text = question ? JSON.stringify(question) : "";
  if (text === asked && view === askedOf) return;
  [asked, askedOf] = [text, view];
  clearTimeout(timer);
  if (!question) return show("");
  if ("fen" in question && view.position.unknown.length) {
    return show("No value is shown while a game hides cells from you.");
  }
  timer = setTimeout(async () => {
    /** @type {PartValue} */
    const answer = await requestJson("workshop/condition", question).catch((error) => ({
      mistake: error.message,
    }));
    if (text !== asked || view !== askedOf) return;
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
function inWords({ mistake, part, side = "", needs_move, cells, value }, hasMoves, move) {
  if (mistake) return `No value: ${mistake}.`;
  if (!cells && value === undefined) {
    return `“${part}” depends on a move${hasMoves ? ". Choose one." : ", so no value is shown."}`;
  }
  const lead = `For ${asTitle(side)}${needs_move ? ` playing ${move}` : ""}, “${part}”`;
  if (!cells) return `${lead} is ${value}.`;
  const count = `${cells.length || "no"} ${cells.length === 1 ? "cell" : "cells"}`;
  const named = cells.slice(0, MOST_NAMED).join(", ") + (cells[MOST_NAMED] ? " and others" : "");
  return `${lead} has ${count}${named && `: ${named}`}.`;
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
      make("option", { value: "" }, "none"),
      ...moves.map((move) => make("option", { selected: move === chosen }, move)),
    );
  }
  GameView.current?.markSet(cells);
}
