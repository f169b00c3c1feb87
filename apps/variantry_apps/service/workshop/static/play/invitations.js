// Inviting friends to a match, and following an invitation.

import { keepGame, loadGame } from "../storage/games.js";
import { address, changeAddress, linkTo } from "../support/address.js";
import { button, byId, inputById, make } from "../support/dom.js";
import { matchPath, requestJson } from "../support/service.js";
import { asTitle, sideNames } from "../support/words.js";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

/** Takes the seat of the invitation in the address, and removes its token from there.
 * @returns {Promise<string>} What the user must be told, if anything. */
export async function acceptInvitation() {
  const [id, token] = [address().get("match"), address().get("token")];
  if (!id || !token) return "";
  const { tokens, invited } = loadGame(id);
  let message = "";
  if (Object.values(invited).includes(token)) {
    const own = sideNames(Object.keys(tokens));
    message = `This is your own invitation, so send it to your friend. You still play ${own}.`;
  } else {
    const isText = /^[\w-]+$/.test(token); // or else it could not be sent in a header
    const { seat } = isText ? await requestJson(`workshop/${matchPath(id)}`, undefined, token) : {};
    if (seat) keepGame(id, { tokens: { ...tokens, [seat]: token }, changed: Date.now() });
    else message = "This invitation is not valid. Perhaps a part of the link is missing.";
  }
  if (address().get("token") === token) changeAddress({ token: "", seat: "" });
  return message;
}

/** @param {import("./game.js").Game} game */
export function drawInvitations({ id, invited, latest }) {
  const box = /** @type {HTMLDetailsElement} */ (byId("invitation"));
  const isAwaited = Object.keys(invited).some((seat) => !latest.present?.includes(seat));
  box.hidden = !Object.keys(invited).length || Boolean(latest.outcome);
  if (box.dataset.shows === `${id} ${isAwaited}`) return;
  box.dataset.shows = `${id} ${isAwaited}`;
  box.open = isAwaited;
  byId("loopback").hidden = !LOOPBACK.test(location.hostname);
  byId("loopback-command").textContent =
    `variantry serve --host 0.0.0.0 --port ${location.port || 80}`;
  const drawLinks = () =>
    byId("links").replaceChildren(...Object.entries(invited).map((each) => linkRow(id, ...each)));
  byId("own-address").oninput = drawLinks;
  drawLinks();
}

/** @param {string} match @param {string} seat @param {string} token */
function linkRow(match, seat, token) {
  const url = new URL(linkTo({ match, seat, token }), location.href);
  // An address without a port keeps the page's own, and one that makes no sense changes nothing.
  const typed = inputById("own-address")
    .value.trim()
    .replace(/^\w+:\/\//, "");
  if (typed) url.host = typed;
  const field = make("input", { readOnly: true, value: url.href, onfocus: () => field.select() });
  const copy = button("Copy", async () => {
    field.select();
    // A page that another machine serves without TLS has no `clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(url.href);
    else document.execCommand("copy");
    copy.textContent = "Copied";
  });
  return make("div", {}, make("label", {}, `Link for ${asTitle(seat)}`, field), copy);
}
