// Connects the buttons, the keys and the pointer to the game that is on the board.

import { allowDragging } from "../board/dragging.js";
import { byId, inputById } from "../support/dom.js";
import { attempt } from "../support/errors.js";
import { nextOf, parentOf } from "./move-tree.js";
import { clickOnHandle, hover } from "./pointing.js";

/** @typedef {import("./game-view.js").GameView} GameView */

const TICK_MILLISECONDS = 250;

/** @param {GameView} view */
const stepBack = (view) => view.goTo(parentOf(view.game.positions, view.index));
/** @param {GameView} view */
const stepForward = (view) => view.goTo(nextOf(view.game.positions, view.index));

/** @param {GameView} view @param {KeyboardEvent} event */
export function pressKey(view, event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  const isElsewhere = target.closest("input, select, textarea, dialog");
  if (isElsewhere || event.defaultPrevented || event.altKey) return;
  if (event.key === "Escape") view.putBack();
  const step = { ArrowLeft: stepBack, ArrowRight: stepForward }[event.key];
  if (!step) return;
  event.preventDefault();
  step(view);
}

/** @param {{root: ShadowRoot, view: GameView | null}} element @param {AbortSignal} signal */
export function bindControls(element, signal) {
  const { root } = element;

  /** @param {(view: GameView) => unknown} action */
  const withView = (action) => attempt(root, () => element.view && action(element.view));

  /** @param {EventTarget | string} target An element, or its id. @param {string} type
   * @param {(view: GameView, event: any) => unknown} action */
  function on(target, type, action) {
    const listener = (/** @type {Event} */ event) => withView((view) => action(view, event));
    const found = typeof target === "string" ? byId(target, root) : target;
    found.addEventListener(type, listener, { signal });
  }

  on("first", "click", (view) => view.goTo(0));
  on("back", "click", stepBack);
  on("forward", "click", stepForward);
  on("last", "click", (view) => view.goToEnd());
  on("flip", "click", (view) => view.turnBoard());
  on("switch-boards", "click", (view) => view.switchBoards());
  on("notation", "change", (view) => view.changeNotation());
  on(document, "visibilitychange", (view) => view.game.visibilityChanged());
  on("layout", "pointerdown", (view, { target }) =>
    view.game.setPressed(Boolean(target.closest("button:not([data-cell])"))),
  );
  for (const type of ["pointerup", "pointercancel"]) {
    on(document, type, (view) => view.game.setPressed(false));
  }
  for (const type of ["pointerdown", "keydown"]) {
    on("layout", type, () => byId("message", root).replaceChildren());
  }
  // Only this event says in every browser whether it was a finger, and just where that came down.
  /** @type {Pointer | null} */
  let down = null;
  on("board-area", "pointerdown", (_view, { target, clientX, clientY, pointerType }) => {
    down = { target, clientX, clientY, pointerType }; // the event itself forgets its target
  });
  on("board", "pointermove", hover);
  on("board", "pointerleave", hover);
  on("board-area", "click", async (view, event) => {
    const source = event.target.closest("button")?.dataset.source;
    const isByKey = !event.detail;
    if (down && !isByKey && (await clickOnHandle(view, down))) return;
    return source && view.clickOn(source);
  });
  on("move-form", "submit", async (view, event) => {
    event.preventDefault();
    await view.game.playTyped(inputById("typed", root).value, view.notation);
    view.goToEnd();
    inputById("typed", root).value = "";
  });
  on("layout", "keydown", pressKey);
  allowDragging(
    byId("board-area", root),
    (source) => element.view?.pickUp(source) ?? false,
    (cell) => withView((view) => (cell ? view.clickOn(cell, true) : view.putBack())),
  );
  const ticker = setInterval(() => element.view?.tick(), TICK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(ticker));
}
