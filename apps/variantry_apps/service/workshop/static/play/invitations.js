// Inviting friends to a match, and following an invitation.

import { seatHeldBy } from "../../../component/static/play/game.js";
import { button, byId, inputById, make, withCode } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { sideName, sideNames } from "../../../component/static/support/words.js";
import { board } from "../screen.js";
import { keepGame, loadGame } from "../storage/games.js";
import { address, changeAddress, linkTo } from "../support/address.js";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;

/** Takes the seat of the invitation in the address, and removes its token from there.
 * @returns {Promise<string>} What the user must be told, if anything. */
export async function acceptInvitation() {
  const [id, token] = [address().get("match"), address().get("token")];
  if (!id || !token) return "";
  const { tokens, invited } = loadGame(id);
  let message = "";
  if (Object.values(invited).includes(token)) {
    message = _("This is your own invitation, so send it to your friend. You still play {sides}.", {
      sides: sideNames(Object.keys(tokens)),
    });
  } else {
    const seat = await seatHeldBy(id, token);
    if (seat) keepGame(id, { tokens: { ...tokens, [seat]: token }, changed: Date.now() });
    else message = _("This invitation is not valid. Perhaps a part of the link is missing.");
  }
  if (address().get("token") === token) changeAddress({ token: "", seat: "" });
  return message;
}

/** @param {import("../../../component/static/play/game.js").Game} game */
export function drawInvitations({ id, invited, latest, awaited }) {
  const box = /** @type {HTMLDetailsElement} */ (byId("invitation"));
  const isAwaited = Object.keys(invited).some((seat) => awaited.includes(seat));
  box.hidden = !Object.keys(invited).length || Boolean(latest.outcome);
  if (box.dataset.shows === `${id} ${isAwaited}`) return;
  const isNew = !box.dataset.shows?.startsWith(id);
  box.dataset.shows = `${id} ${isAwaited}`;
  if (!isNew && !isAwaited && box.open && board.dataset.tab === "game") scrollTo(0, 0);
  box.open = isAwaited;
  box.slot = isAwaited && !box.hidden ? "status" : "above-moves";
  if (isNew && isAwaited && !box.hidden) bringIntoSight(byId("links"));
  byId("loopback").hidden = !LOOPBACK.test(location.hostname);
  const advice = _(
    "This address works only on this computer. For a friend on another machine of your network, start the service again, and add `--host 0.0.0.0` to your command. Your game is kept. Then type this computer's address below, and copy the link.",
  );
  byId("loopback-advice").replaceChildren(...withCode(advice));
  const drawLinks = () =>
    byId("links").replaceChildren(...Object.entries(invited).map((each) => linkRow(id, ...each)));
  byId("own-address").oninput = drawLinks;
  drawLinks();
}

/** On a phone the board fills the screen. The page may be hidden for now, so we wait for its size.
 * @param {HTMLElement} element */
function bringIntoSight(element) {
  const observer = new ResizeObserver(() => {
    if (!element.offsetHeight) return;
    element.scrollIntoView({ block: "nearest" });
    observer.disconnect();
  });
  observer.observe(element);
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
  const copy = button(_("Copy"), async () => {
    field.select();
    // A page that another machine serves without TLS has no `clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(url.href);
    else document.execCommand("copy");
    copy.textContent = _("Copied");
  });
  const label = _("Link for {side}", { side: sideName(seat) });
  return make("div", {}, make("label", {}, label, field), copy);
}
