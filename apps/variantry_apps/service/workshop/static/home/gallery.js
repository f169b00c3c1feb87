// The installed variants, as cards.

import { linkTo } from "../support/address.js";
import { byId, inputById, make } from "../support/dom.js";
import { requestJson } from "../support/service.js";
import { capitalise } from "../support/words.js";

export async function drawGallery() {
  if (byId("gallery").querySelector("li")) return;
  /** @type {GalleryCard[]} */
  const cards = await requestJson("workshop/gallery");
  byId("gallery").replaceChildren(...cards.map(drawCard));
  byId("find").oninput = () => {
    const wanted = inputById("find").value.trim().toLowerCase();
    for (const card of byId("gallery").querySelectorAll("li")) {
      card.hidden = !card.dataset.words?.includes(wanted);
    }
  };
  byId("find").dispatchEvent(new Event("input"));
}

/** @param {GalleryCard} card */
function drawCard({ name, title, description, disabled }) {
  /** @param {string} tab @param {(Node | string)[]} children */
  const link = (tab, ...children) =>
    make("a", { href: linkTo({ variant: name, tab }) }, ...children);
  const src = `workshop/picture?${new URLSearchParams({ name })}`;
  const thumbnail = disabled
    ? make("p", { className: "disabled-note" }, `Disabled. ${capitalise(disabled)}.`)
    : make("img", { loading: "lazy", alt: "", src });
  const [rules, edit] = [link("rules", "Rules"), link("editor", "Edit")];
  rules.ariaLabel = `Rules of ${title}`;
  edit.ariaLabel = `Edit ${title}`;
  const card = make(
    "li",
    {},
    link(disabled ? "rules" : "game", thumbnail, make("h3", {}, title)),
    make("p", {}, description),
    make("div", { className: "row" }, rules, edit),
  );
  card.dataset.words = `${name} ${title} ${description}`.toLowerCase();
  return card;
}
