// Opening a file, and showing what a record says besides its moves.

import { byId, inputById, make } from "../../../component/static/support/dom.js";
import { _, ngettext } from "../../../component/static/support/language.js";
import { requestJson } from "../../../component/static/support/service.js";
import { capitalise } from "../../../component/static/support/words.js";
import { createDraft } from "../storage/drafts.js";
import { linkTo, visit } from "../support/address.js";
import { clearChoices, drawChoices, withChoices } from "./reading-choices.js";

/** @typedef {import("./reading-choices.js").Choices} Choices */
/** @typedef {import("./reading-choices.js").Installed} Installed */
/** A saved match has nothing `installed` to choose from.
 * @typedef {RecordFile & {choices?: Choices, installed?: Installed}} KeptFile */

const MOST_BYTES = 512_000;

/** A definition becomes a draft. A record is kept in the browser's history, for a reload.
 * @param {File} file */
export async function openFile(file) {
  if (file.size > MOST_BYTES) {
    const sizes = { size: file.size, most: MOST_BYTES };
    throw new Error(
      _("The file is too large: it has {size} bytes, and the most is {most}.", sizes),
    );
  }
  if (/\.toml$/i.test(file.name)) {
    const text = (await file.text()).replace(/\r\n?/g, "\n");
    if (text.includes("\ufffd"))
      throw new Error(_("The file is not UTF-8 text. Save it as UTF-8."));
    return visit(linkTo({ draft: createDraft(file.name.slice(0, -5), text).id, tab: "editor" }));
  }
  return openRecord(file.name, await file.arrayBuffer());
}

/** @param {string} name @param {ArrayBuffer} content @param {Choices} choices */
async function openRecord(name, content, choices = {}, index = 0) {
  const body = await withChoices(content, choices);
  const { games, is_whole, installed, ...first } = await requestJson("workshop/record", body);
  /** @type {KeptFile} */
  const kept = { id: Math.random(), name, content, games, is_whole, choices, installed };
  justOpened = { id: kept.id, first };
  visit(linkTo({ view: "record", game: index && index < games.length ? `${index}` : "" }), kept);
}

/** The first game comes with the list of games, so it need not be asked for again.
 * @type {{id: number, first: OpenedRecord} | null} */
let justOpened = null;

/** @param {KeptFile} file @param {number} index @returns {Promise<OpenedRecord>} */
export async function readGame({ id, content, choices = {} }, index) {
  if (justOpened?.id === id && !index) return justOpened.first;
  return requestJson(`workshop/record?game=${index}`, await withChoices(content, choices));
}

/** @param {KeptFile} file @param {number} index @param {OpenedRecord} record */
export function drawRecord(file, index, { error, outcome, tags = [], notes = [] }) {
  const { name, content, games, is_whole, choices = {}, installed } = file;
  byId("games").replaceChildren(
    ...games.map((title, at) => make("option", { value: `${at}` }, `${at + 1}. ${title}`)),
  );
  inputById("games").value = `${index}`;
  byId("games").parentElement?.toggleAttribute("hidden", games.length < 2 && is_whole);
  byId("game-count").textContent = is_whole
    ? ngettext("The file has {n} game", "The file has {n} games", games.length)
    : ngettext(
        "The file has more games, but there was time to read only {n} game. To see the others, split the file.",
        "The file has more games, but there was time to read only {n} games. To see the others, split the file.",
        games.length,
      );
  const result = outcome?.text ?? _("The record gives no result.");
  byId("result").textContent = error
    ? _("This game cannot be read. {reason}", { reason: capitalise(error) })
    : result;
  byId("tags").replaceChildren(
    ...tags.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
  );
  byId("notes").replaceChildren(...notes.map((note) => make("li", {}, capitalise(note))));
  if (!installed) return;
  drawChoices(installed, choices, !!error, (chosen) => openRecord(name, content, chosen, index));
}

export function clearRecord() {
  clearChoices();
  for (const id of ["result", "tags", "notes"]) byId(id).replaceChildren();
  byId("games").parentElement?.toggleAttribute("hidden", true);
}
