// The lists of the user's own games and drafts, on the first page.

import { summaryOf } from "../play/status.js";
import { deleteDraft, listDrafts } from "../storage/drafts.js";
import { forgetGame, listGames, updateGame } from "../storage/games.js";
import { linkTo } from "../support/address.js";
import { button, byId, make, replaceKeepingFocus } from "../support/dom.js";
import { matchPath, requestJson } from "../support/service.js";
import { dateText } from "../support/words.js";

const FEW = 5;
/** The lists that the user has asked to see in full. @type {Set<string>} */
const expanded = new Set();

export function drawMyThings() {
  drawList("my-games", listGames().map(gameRow));
  drawList("my-drafts", listDrafts().map(draftRow));
}

/** Others may have moved since the user last looked at a game. */
export async function refreshMyGames() {
  const live = listGames().filter((game) => !game.isOver);
  for (const { id, tokens, title } of expanded.has("my-games") ? live : live.slice(0, FEW)) {
    try {
      /** @type {MatchView} */
      const view = await requestJson(`v1/${matchPath(id)}`);
      updateGame(id, { title: title || view.variant, ...summaryOf(view, Object.keys(tokens)) });
    } catch (error) {
      if (/** @type {Error} */ (error).cause !== "no_such_match") throw error;
      updateGame(id, { summary: "The service does not have this game." });
    }
  }
  drawMyThings();
}

/** @param {string} id @param {HTMLElement[]} rows */
function drawList(id, rows) {
  const shown = expanded.has(id) ? rows : rows.slice(0, FEW);
  const more = button(`Show all ${rows.length}`, () => {
    expanded.add(id);
    drawMyThings();
    return refreshMyGames();
  });
  replaceKeepingFocus(
    byId(id),
    shown === rows || !rows[FEW] ? shown : [...shown, make("li", {}, more)],
  );
  byId(id).parentElement?.toggleAttribute("hidden", !rows.length);
}

/** @param {KeptGame} game */
function gameRow({ id, title, summary, source, changed, isOver }) {
  const question = "Remove this game from the list? You will lose your seat in it.";
  const remove = () => (isOver || confirm(question)) && forgetGame(id);
  const about = [summary, changed ? dateText(changed) : ""];
  return row(title || "A game", linkTo({ ...source, match: id }), about, "Remove", remove);
}

/** @param {Draft} draft */
function draftRow({ id, name, changed }) {
  const remove = () => confirm(`Delete the draft "${name}"?`) && deleteDraft(id);
  return row(name, linkTo({ draft: id, tab: "editor" }), [dateText(changed)], "Delete", remove);
}

/** @param {string} name @param {string} href @param {string[]} about
 * @param {string} verb @param {() => unknown} remove */
function row(name, href, about, verb, remove) {
  const control = button(verb, () => {
    remove();
    drawMyThings();
  });
  control.ariaLabel = `${verb} ${name}`;
  const details = make("small", {}, about.filter(Boolean).join(" · "));
  return make("li", {}, make("div", {}, make("a", { href }, name), details), control);
}
