// Connects the buttons, the keys and the pointer to the game that is on the board.

import { allowDragging } from "../board/dragging.js";
import { byId, inputById } from "../support/dom.js";
import { GameView } from "./game-view.js";
import { nextOf, parentOf } from "./move-tree.js";
import { clickOnHandle, hover } from "./pointing.js";

const TICK_MILLISECONDS = 250;

/** @param {GameView} view */
const stepBack = (view) => view.goTo(parentOf(view.game.positions, view.index));
/** @param {GameView} view */
const stepForward = (view) => view.goTo(nextOf(view.game.positions, view.index));

/** @param {EventTarget} target @param {string} type
 * @param {(view: GameView, event: any) => unknown} action */
function on(target, type, action) {
  target.addEventListener(type, async (event) => {
    if (GameView.current) await action(GameView.current, event);
  });
}

export function bindGameControls() {
  on(byId("first"), "click", (view) => view.goTo(0));
  on(byId("back"), "click", stepBack);
  on(byId("forward"), "click", stepForward);
  on(byId("last"), "click", (view) => view.goToEnd());
  on(byId("flip"), "click", (view) => view.turnBoard());
  on(byId("switch-boards"), "click", (view) => view.switchBoards());
  on(byId("notation"), "change", (view) => view.changeNotation());
  on(document, "visibilitychange", (view) => view.game.arrive());
  // Only this event says in every browser whether it was a finger, and just where that came down.
  /** @type {PointerEvent | null} */
  let down = null;
  on(byId("board-area"), "pointerdown", (_, event) => {
    down = event;
  });
  on(byId("board"), "pointermove", hover);
  on(byId("board"), "pointerleave", hover);
  on(byId("board-area"), "click", async (view, event) => {
    const source = event.target.closest("button")?.dataset.source;
    const isByKey = !event.detail;
    if (down && !isByKey && (await clickOnHandle(view, down))) return;
    return source && view.clickOn(source);
  });
  on(byId("move-form"), "submit", async (view, event) => {
    event.preventDefault();
    await view.game.play(inputById("typed").value);
    view.goToEnd();
    inputById("typed").value = "";
  });
  on(window, "keydown", (view, event) => {
    const isElsewhere = event.target.closest("input, select, textarea, dialog");
    if (isElsewhere || event.defaultPrevented || event.altKey) return;
    if (event.key === "Escape") view.putBack();
    if (event.key === "ArrowLeft") stepBack(view);
    if (event.key === "ArrowRight") stepForward(view);
  });
  allowDragging(
    byId("board-area"),
    (source) => GameView.current?.pickUp(source) ?? false,
    (cell) => (cell ? GameView.current?.clickOn(cell, true) : GameView.current?.putBack()),
  );
  setInterval(() => GameView.current?.tick(), TICK_MILLISECONDS);
}
