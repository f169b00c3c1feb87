// The words of index.html, and the menu of languages.

import { languages } from "../../component/static/support/choose-language.js";
import { inputById, make } from "../../component/static/support/dom.js";
import { _, language } from "../../component/static/support/language.js";
import { capitalise } from "../../component/static/support/words.js";
import { MOST_REPORTS } from "./storage/reports.js";
import { load, save } from "./storage/store.js";

const KEY = "language";

/** Each of these tables goes from a selector to its words. */
const texts = () => ({
  "#new-game-button, #new-game h2": _("New game"),
  // Translators: The short form of "Open a file", for a phone.
  "#open .short": _("Open"),
  "#open .long": _("Open a file"),
  "h2:has(+ #my-games)": _("My games"),
  "h2:has(+ #my-drafts)": _("My drafts"),
  "#variants h2": _("Variants"),
  "#game-tab": _("Game"),
  "#rules-tab": _("Rules"),
  "#editor-tab": _("Editor"),
  "#playtest-tab": _("Playtest"),
  "#invitation summary": _("Invitation"),
  "#invitation > p": _("Send each link only to the friend who is to play that side."),
  "label:has(#own-address)": _("This computer's address on the network"),
  "label:has(#draft-name)": _("Draft"),
  "#add-rule, #rule-list h2": _("Add a rule"),
  "#set-up, #setup h2": _("Set up the board"),
  "label:has(#first-side)": _("Who moves first"),
  "#undo": _("Undo"),
  "#clear-board": _("Clear the board"),
  "#suggest": _("Suggest"),
  "#save": _("Download"),
  "label:has(#tried-move)": _("Move to try"),
  "#playtest-hint": _(
    "The bot plays these rules against itself. The report shows whether the game is fair, how long it lasts and how it ends.",
  ),
  // Translators: The number of games in a playtest.
  "label:has(#game-total)": _("Games"),
  "label:has(#test-level, #level)": _("Bot level"),
  "#run": _("Run the playtest"),
  "#stop": _("Stop"),
  "label:has(#reports)": _("Reports (this browser keeps the last {count})", {
    count: MOST_REPORTS,
  }),
  "#save-report": _("Download the report"),
  "#outdated": _("This report is about other rules than those that are now in the editor."),
  "#secret-start": _(
    "This game has a random start and secrets. Unless you play every side, it gets another start than the one on the board.",
  ),
  "label:has(#clock)": _("Clock"),
  "#level + small": _("1 is the weakest of 5."),
  "#new-game .primary": _("Start"),
  "dialog .close": _("Close"),
});

const attributes = () => ({
  "aria-label": {
    "#open": _("Open a file"),
    "#language": _("Language"),
    "#find": _("Find a variant"),
    "#families": _("Families of games"),
    "#tabs": _("Panels"),
    "#save": _("Download the definition"),
    "#explanation": _("Help for the place of the cursor"),
    "#progress": _("Games played"),
    "#new-game-dialog": _("New game"),
    "#setup": _("Set up the board"),
    "#palette": _("Pieces"),
    "#rule-list": _("Add a rule"),
    "#find-rule": _("Find a rule"),
  },
  placeholder: {
    "#find": _("Find a variant"),
    "#own-address": _("such as {address}", { address: "192.168.1.20" }),
    "#find-rule": _("Find a rule"),
  },
  title: { "#suggest": _("Ctrl+Space") },
});

/** The one that the user has chosen from the menu, if any. @returns {string} */
export const chosenLanguage = () => load(KEY) ?? "";

export function drawLabels() {
  document.documentElement.lang = language;
  for (const [selector, text] of Object.entries(texts())) {
    for (const element of document.querySelectorAll(selector)) element.prepend(text);
  }
  for (const [name, table] of Object.entries(attributes())) {
    for (const [selector, text] of Object.entries(table)) {
      document.querySelector(selector)?.setAttribute(name, text);
    }
  }
  inputById("open").hidden = false;
  drawMenu();
}

/** Each language has its own name there, so that its speakers can find it. */
function drawMenu() {
  const menu = inputById("language");
  const choices = languages.map((value) => {
    const name = new Intl.DisplayNames(value, { type: "language" }).of(value) ?? value;
    return make("option", { value, lang: value, selected: value === language }, capitalise(name));
  });
  menu.append(...choices);
  menu.hidden = languages.length < 2;
  menu.onchange = () => {
    save(KEY, menu.value);
    location.reload();
  };
}
