// The part of the address after the "#", which says what the page shows. Browsers do not send it
// to any server, so an invitation can keep its token there.

export const address = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string | null | undefined>} values Empty ones are left out. */
export function linkTo(values) {
  const given = Object.entries(values).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${new URLSearchParams(given)}`;
}

/** Changes some keys without loading anything. An empty value removes its key.
 * @param {Record<string, string>} changes
 * @param {boolean} isNewPage Whether the browser's Back button should undo it. */
export function changeAddress(changes, isNewPage = false) {
  const next = linkTo({ ...Object.fromEntries(address()), ...changes });
  if (next === location.hash) return;
  if (isNewPage) history.pushState(null, "", next);
  else history.replaceState(history.state, "", next);
}

/** Shows another page. @param {string} link @param {unknown} state Kept over a reload. */
export function visit(link, state = null) {
  history.pushState(state, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}
