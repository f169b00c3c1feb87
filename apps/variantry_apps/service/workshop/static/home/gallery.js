// The installed variants, as cards, family by family.

import { linkTo } from "../support/address.js";
import { byId, inputById, make } from "../support/dom.js";
import { requestJson } from "../support/service.js";
import { capitalise } from "../support/words.js";

const NOTHING = "No variant matches that.";

export async function drawGallery() {
  if (byId("gallery").querySelector("li")) return;
  /** @type {GalleryCard[]} */
  const cards = await requestJson("workshop/gallery");
  const families = [...new Set(cards.map((card) => card.family))];
  byId("gallery").replaceChildren(...families.map((family) => drawFamily(family, cards)));
  byId("find").oninput = find;
  find();
}

/** Like the service, this overlooks spaces, hyphens and capitals. */
function find() {
  const wanted = inputById("find")
    .value.replace(/[\s_-]/g, "")
    .toLowerCase();
  for (const card of byId("gallery").querySelectorAll("li")) {
    card.hidden = !card.dataset.words?.includes(wanted);
  }
  for (const section of byId("gallery").querySelectorAll("section")) {
    section.hidden = !section.querySelector("li:not([hidden])");
  }
  const shown = byId("gallery").querySelectorAll("section:not([hidden])");
  byId("families").replaceChildren(...(shown.length ? [...shown].map(drawShortcut) : [NOTHING]));
}

/** @param {Element} section */
function drawShortcut(section) {
  const count = section.querySelectorAll("li:not([hidden])").length;
  const onclick = () => section.scrollIntoView();
  return make("button", { type: "button", onclick }, `${section.ariaLabel} (${count})`);
}

/** @param {string} family @param {GalleryCard[]} cards */
function drawFamily(family, cards) {
  const own = cards.filter((card) => card.family === family).map(drawCard);
  const ariaLabel = capitalise(family);
  return make("section", { ariaLabel }, make("h3", {}, ariaLabel), make("ul", {}, ...own));
}

/** @param {GalleryCard} card */
function drawCard({ name, title, description, disabled, words }) {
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
    link(disabled ? "rules" : "game", thumbnail, make("h4", {}, title)),
    make("p", {}, description),
    make("div", { className: "row" }, rules, edit),
  );
  card.dataset.words = words;
  return card;
}
