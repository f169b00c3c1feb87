// Helpers for building the page. Strings become text nodes and SVG becomes an image, so text from
// a definition or a record can never run as code.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id An input, a select or a textarea. */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} svg */
export const imageUrl = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} svg */
export const image = (svg, alt = "") => make("img", { src: imageUrl(svg), alt, draggable: false });

/** @param {string} label @param {() => unknown} action */
export const button = (label, action) => make("button", { type: "button", onclick: action }, label);

/** @param {string} name Such as "no_legal_move". */
export const withSpaces = (name) => name.replaceAll("_", " ");

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export function notify(text) {
  byId("notice").textContent = capitalise(text);
}

/**
 * Replaces the children, and keeps the keyboard's focus on a control of the same label.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function replaceKeepingFocus(parent, children) {
  const name = (/** @type {Element} */ control) => control.ariaLabel ?? control.textContent;
  const active = document.activeElement;
  const focused = active && parent.contains(active) ? name(active) : null;
  parent.replaceChildren(...children);
  if (focused === null) return;
  [...parent.querySelectorAll("button")].find((each) => name(each) === focused)?.focus();
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
