// The entry point. It connects the page's controls, and follows the address.

import "../../component/static/variantry-board.js";
import { pressKey } from "../../component/static/play/controls.js";
import { byId, dialogById, inputById, setText } from "../../component/static/support/dom.js";
import { bindEditor, drawValue, loadEditor } from "./editor/editor.js";
import { drawMyThings } from "./home/my-things.js";
import { chosenLanguage, drawLabels } from "./labels.js";
import { showHome, showPage } from "./pages.js";
import { follow } from "./play/following.js";
import { bindNewGame } from "./play/new-game.js";
import { bindPlaytest, runPlaytest } from "./playtest/playtest.js";
import { clearRecord, openFile } from "./records/record.js";
import { board, showTab, showView } from "./screen.js";
import { nameOldDrafts } from "./storage/drafts.js";
import { address, changeAddress, linkTo, visit } from "./support/address.js";
import { bindNotice, notify } from "./support/notice.js";
import { isOutage, pause, requestPatiently } from "./support/outages.js";

/** @type {import("./workspace.js").Workspace | undefined} */
let workspace;
let page = new AbortController();

async function route() {
  page.abort();
  page = new AbortController();
  const { signal } = page;
  clearPage();
  try {
    const opened = await showPage(signal);
    if (signal.aborted || !(opened || byId("result").textContent)) return;
    workspace = opened;
    byId("tabs").hidden = !opened;
    showView("workspace");
    byId("new-game-button").hidden = !opened;
    await prepareTab();
  } catch (error) {
    if (signal.aborted) return;
    if (!workspace) showHome().catch(() => {}); // the first error is the one to report
    if (!workspace && isOutage(error) && !(error instanceof TypeError)) routeAgain(signal);
    throw error;
  } finally {
    if (!signal.aborted) document.body.ariaBusy = "false";
  }
}

/** Once the service is back, unless the user has gone elsewhere. @param {AbortSignal} signal */
async function routeAgain(signal) {
  await pause();
  await requestPatiently("workshop/terms", undefined, { signal });
  if (signal.aborted) return;
  notify("");
  await route();
}

function clearPage() {
  workspace = undefined;
  document.body.ariaBusy = "true";
  board.clear();
  byId("invitation").hidden = true;
  clearRecord();
  byId("banner").replaceChildren();
  byId("rules").replaceChildren();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showTab(address().get("tab"));
  scrollTo(0, 0);
}

async function prepareTab() {
  drawValue();
  if (workspace && !byId("editor").hidden) await Promise.all([loadEditor(), workspace.ready()]);
}

/** A second press while the first is at work does nothing.
 * @param {string} id @param {() => Promise<unknown> | undefined} action */
function onSubmit(id, action) {
  const form = byId(id);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await action();
    } finally {
      form.ariaBusy = "false";
    }
  };
}

bindNotice();
board.setAttribute("language", chosenLanguage());
await board.ready;
drawLabels();
board.ondraw = () => {
  if (board.view) follow(board.view.game);
  queueMicrotask(drawValue);
};
addEventListener("keydown", (event) => board.view && pressKey(board.view, event));
bindNewGame();
bindEditor();
bindPlaytest();
for (const tab of byId("tabs").querySelectorAll("button")) {
  tab.onclick = () => {
    changeAddress({ tab: tab.value });
    showTab(tab.value);
    return prepareTab();
  };
}
for (const close of document.querySelectorAll("dialog .close")) {
  close.addEventListener("click", () => close.closest("dialog")?.close());
}
byId("new-game-button").onclick = async () => {
  await workspace?.playableRules();
  setText("refused-option", "");
  if (workspace) dialogById("new-game-dialog").showModal();
};
onSubmit("new-game", () => workspace?.startGame());
onSubmit("playtest-form", async () => {
  const tested = workspace;
  if (tested) await runPlaytest(await tested.playableRules(), tested.subject);
});
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  const file = inputById("file").files?.[0];
  inputById("file").value = "";
  return file && openFile(file);
};
byId("games").onchange = () =>
  visit(linkTo({ view: "record", game: inputById("games").value }), history.state);
addEventListener("storage", ({ key }) => {
  if (!workspace) drawMyThings();
  else if (workspace.source.draftId && key?.endsWith(workspace.source.draftId)) {
    workspace.reloadDraft();
  }
});
addEventListener("popstate", route);
nameOldDrafts();
route();
