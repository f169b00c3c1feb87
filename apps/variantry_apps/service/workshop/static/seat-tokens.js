// Storing the secret tokens of seats. An invitation link has its token after the "#", because
// browsers do not send that part to any server.

/** @typedef {{tokens: SeatTokens, invitation?: string}} Seats */

/** Each tab also keeps its own copy, so that two tabs can play against each other.
 * @param {string} id @param {Seats} seats */
export function saveSeats(id, seats) {
  const key = `seats:${id}`;
  sessionStorage.setItem(key, JSON.stringify(seats));
  if (!localStorage.getItem(key)) localStorage.setItem(key, JSON.stringify(seats));
}

/** @param {string} id @returns {Seats} */
export function loadSeats(id) {
  const kept = sessionStorage.getItem(`seats:${id}`) ?? localStorage.getItem(`seats:${id}`);
  return kept ? JSON.parse(kept) : { tokens: {} };
}

/** @param {string} match @param {string} seat @param {string} token */
export const invitation = (match, seat, token) =>
  new URL(`#${new URLSearchParams({ match, seat, token })}`, location.href).href;

/** Saves an invitation's token, and removes it from the address.
 * @param {URLSearchParams} hashParams */
export function acceptInvitation(hashParams) {
  const [id, seat, token] = ["match", "seat", "token"].map((key) => hashParams.get(key));
  if (!id || !seat || !token) return;
  saveSeats(id, { tokens: { [seat]: token } });
  history.replaceState(null, "", `#${new URLSearchParams({ match: id })}`);
}
