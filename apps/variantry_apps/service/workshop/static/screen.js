// The frame of the page: its title, and which view and tab are on show.

import { byId } from "./support/dom.js";

const TABS = ["game", "rules", "editor", "playtest"];

/** @param {string} title @param {string} label Says whose rules they are, if not installed ones. */
export function showTitle(title, label = "") {
  if (byId("title").textContent !== title) document.title = `${title} · variantry`;
  byId("title").textContent = title;
  byId("label").textContent = label;
}

/** @param {"home" | "workspace"} view */
export function showView(view) {
  for (const id of ["home", "workspace"]) byId(id).hidden = id !== view;
  byId("new-game-button").hidden = view !== "workspace";
}

/** @param {string | null} wanted */
export function showTab(wanted) {
  const name = TABS.find((tab) => tab === wanted) ?? TABS[0];
  for (const tab of TABS) {
    byId(`${tab}-tab`).ariaPressed = String(tab === name);
    byId(tab).hidden = tab !== name;
  }
  byId("workspace").dataset.tab = name;
}
