// The dialog in which the start is set up by hand. Each change is written into the text at once.

import {
  byId,
  dialogById,
  inputById,
  make,
  setText,
  withCode,
} from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { requestJson } from "../../../component/static/support/service.js";
import { sideName } from "../../../component/static/support/words.js";
import { withKey } from "../editor/top-keys.js";
import { requestPatiently } from "../support/outages.js";
import { chosenToken, drawPalette, SetUpBoard } from "./parts.js";

/** @typedef {import("../editor/text-box.js").TextBox} TextBox */
/** @typedef {import("../workspace.js").Workspace} Workspace */

const DELAY = 150; // milliseconds, so that quick clicks need only one request

/** @param {TextBox} box @param {Workspace} workspace */
export async function setUpBoard(box, workspace) {
  const definition = box.text;
  /** @type {SetUp} */
  const found = await requestJson("workshop/setup", { definition });
  if (workspace.signal.aborted || box.text !== definition) return;
  new SetUpDialog(found, box, workspace).show();
}

class SetUpDialog {
  /** It is aborted by the next change, so that a late answer is not written. */
  #writing = new AbortController();

  /** @param {SetUp} found @param {TextBox} box @param {Workspace} workspace */
  constructor(found, box, workspace) {
    this.found = found;
    this.box = box;
    this.workspace = workspace;
    this.definition = box.text;
    const { pieces, turn, reserve, rest } = found;
    /** The present one comes last. @type {Arrangement[]} */
    this.steps = [{ pieces: pieces ?? this.#lastPieces(), turn, reserve, rest }];
    this.board = new SetUpBoard(found.gameData, (cell) => this.#put(cell));
  }

  get #now() {
    return this.steps[this.steps.length - 1];
  }

  /** Those of the last start that loaded, where the board and the palette still have them. */
  #lastPieces() {
    const { board, tokens } = this.found.gameData.variant;
    const cells = new Set(board.cells.map((cell) => cell.name));
    const last = this.workspace.preview?.gameData.positions[0]?.pieces ?? {};
    return Object.fromEntries(
      Object.entries(last).filter(([cell, token]) => cells.has(cell) && token in tokens),
    );
  }

  show() {
    const { gameData, palette } = this.found;
    const dialog = dialogById("setup");
    drawPalette(palette, gameData);
    byId("first-side").replaceChildren(
      ...gameData.variant.sides.map((value) => make("option", { value }, sideName(value))),
    );
    byId("first-side").onchange = () => this.#change({ turn: inputById("first-side").value });
    byId("clear-board").onclick = () => this.#change({ pieces: {}, rest: "" });
    byId("undo").onclick = () => this.#undo();
    dialog.onkeydown = (event) => {
      if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.#undo();
    };
    dialog.onclose = () => this.board.remove();
    this.#draw();
    this.#say("");
    dialog.showModal();
    if (!this.found.pieces) this.#change({}); // as a step of its own, so that it can be undone
  }

  /** A second click with the same piece takes it away again. @param {string} cell */
  #put(cell) {
    const { [cell]: old, ...others } = this.#now.pieces;
    const token = chosenToken();
    if (token && token !== old) this.#change({ pieces: { ...others, [cell]: token } });
    else if (old) this.#change({ pieces: others });
  }

  /** @param {Partial<Arrangement>} changes */
  #change(changes) {
    this.steps.push({ ...this.#now, ...changes });
    this.#changed();
  }

  #undo() {
    if (this.steps.length < 2) return;
    this.steps.pop();
    this.#changed();
  }

  #changed() {
    this.#draw();
    this.#writing.abort();
    this.#writing = new AbortController();
    this.#write(AbortSignal.any([this.#writing.signal, this.workspace.signal]));
  }

  /** @param {AbortSignal} signal */
  async #write(signal) {
    const { box, definition } = this;
    if (this.steps.length < 2) {
      box.change(definition, Math.min(box.offset, definition.length));
      return this.#say("");
    }
    await new Promise((resolve) => setTimeout(resolve, DELAY));
    if (signal.aborted) return;
    const onoutage = () =>
      this.#say(_("The service does not answer. The start will be written when it is back."));
    const asked = { definition, ...this.#now };
    /** @type {WrittenStart} */
    const answer = await requestPatiently("workshop/start", asked, { signal, onoutage });
    if (signal.aborted) return;
    const { text, offset } = withKey(box.text, "start", answer.start);
    box.change(text, offset);
    this.#say(this.#remarkOn(answer), answer.start);
  }

  /** @param {WrittenStart} answer */
  #remarkOn({ problem, turn = this.#now.turn }) {
    if (problem) return _("A game cannot begin like this yet: {problem}", { problem });
    if (turn === this.#now.turn) return "";
    return _("A rule lets {side} move first, whatever you choose here.", { side: sideName(turn) });
  }

  /** @param {string} remark @param {string} [start] */
  #say(remark, start) {
    setText("setup-remark", remark);
    setText("setup-text", start ? `start = "${start}"` : "");
  }

  #draw() {
    const { pieces, turn } = this.#now;
    this.board.draw(pieces, Object.values(this.found.arranged).flat());
    inputById("first-side").value = turn;
    inputById("undo").disabled = this.steps.length < 2;
    const notes = this.#notes().map((note) => make("li", {}, ...withCode(note)));
    byId("setup-notes").replaceChildren(...notes);
  }

  /** What cannot be set by hand here. */
  #notes() {
    const { pieces, palette, arranged, gameData } = this.found;
    const { reserve, rest } = this.#now;
    const hasShapes = gameData.drawn_facts.length > 0;
    return [
      !pieces && _("The old start does not fit this board, so it is replaced by what you see."),
      !palette.length && _("This game has no pieces, so its board cannot be set up by hand."),
      hasShapes &&
        _(
          "Seeds, walls, dice and piles cannot be set here. They come from the rules or from the text of the start.",
        ),
      ...Object.keys(arranged).map((rule) =>
        _(
          "The rule `{rule}` fills the striped cells when a game begins. To set them by hand, switch it off.",
          { rule },
        ),
      ),
      reserve &&
        _("The pieces in hand stay as they are: `{reserve}`. Change them in the text.", {
          reserve,
        }),
      rest &&
        _("These fields of the start stay as they are: `{rest}`. Change them in the text.", {
          rest,
        }),
      Object.keys(this.workspace.options).length > 0 &&
        _("The start is set up for the default value of each option."),
    ].flatMap((note) => note || []);
  }
}
