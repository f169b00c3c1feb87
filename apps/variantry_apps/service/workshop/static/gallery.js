// The installed variants, as cards.

import { capitalise, image, make } from "./dom.js";

/** @param {GalleryCard} card */
export function drawCard({ name, title, description, disabled, picture }) {
  /** @param {string} tab @param {(Node | string)[]} children */
  const link = (tab, ...children) =>
    make("a", { href: `#${new URLSearchParams({ variant: name, tab })}` }, ...children);
  const thumbnail = picture
    ? image(picture)
    : make("p", { className: "disabled-note" }, `Disabled. ${capitalise(disabled ?? "")}`);
  const [rules, edit] = [link("rules", "Rules"), link("editor", "Edit")];
  rules.ariaLabel = `Rules of ${title}`;
  edit.ariaLabel = `Edit ${title}`;
  return make(
    "li",
    {},
    link(disabled ? "rules" : "game", thumbnail, make("h2", {}, title)),
    make("p", {}, description),
    make("div", { className: "row" }, rules, edit),
  );
}
