// The entry point. It shows what the address asks for: the gallery, a variant, a match, a record,
// or the file that `variantry serve FILE` follows.

import { Board } from "./board.js";
import { byId, capitalise, inputById, make, notify } from "./dom.js";
import { Editor } from "./editor.js";
import { drawCard } from "./gallery.js";
import { Game } from "./game.js";
import { bindGameControls, GameView } from "./game-view.js";
import { NewGameForm } from "./new-game.js";
import { drawRules } from "./rules.js";
import { acceptInvitation } from "./seat-tokens.js";
import { requestJson } from "./service.js";

const editor = new Editor(previewEdited);
const newGameForm = new NewGameForm(() => {
  // A changed option applies to the next game, so a game in progress stays on the board.
  const game = GameView.current?.game;
  return game?.id && !game.latest.outcome ? undefined : preview();
});
/** Numbers the requests, so that a late answer does not replace a newer one. */
let latestRequest = 0;
/** Increasing this stops the polling of the followed file. */
let latestFollow = 0;
/** @type {string[]} */
let sides = [];
/** @type {File | undefined} */
let recordFile;

const hashParams = () => new URLSearchParams(location.hash.slice(1));
const startRequest = () => ({
  ...editor.rules,
  options: newGameForm.options,
  seed: Math.floor(Math.random() * 1e9),
});

/** Puts a match into the address, or with "" takes it out. @param {string} id */
function setMatchInAddress(id) {
  const next = hashParams();
  if ((next.get("match") ?? "") === id) return;
  if (id) next.set("match", id);
  else next.delete("match");
  history.pushState(null, "", `#${next}`);
}

/** @param {string} name */
function showTab(name) {
  for (const tab of document.querySelectorAll("button[data-tab]")) {
    const id = tab.getAttribute("data-tab") ?? "";
    tab.ariaPressed = String(id === name);
    byId(id).hidden = id !== name;
  }
}

/** @param {string} title @param {"gallery" | "game-view"} view */
function showView(title, view) {
  byId("title").textContent = title;
  document.title = `${title} · variantry`;
  for (const id of ["gallery", "game-view"]) byId(id).hidden = id !== view;
}

/** @param {Game} game */
function showGame(game) {
  const { gameData } = game;
  sides = gameData.variant.sides;
  showView(gameData.variant.title, "game-view");
  drawRules(byId("rules"), gameData);
  newGameForm.show(gameData.variant);
  byId("games").hidden = true;
  byId("tags").replaceChildren();
  byId("board-area").classList.remove("stale");
  if (game.positions.length) return new GameView(game);
  GameView.clear();
  new Board(byId("board"), gameData, false);
  byId("status").textContent = `Disabled. ${capitalise(gameData.variant.disabled ?? "")}`;
}

/** Shows the start position. The match is created only when the first move is played. */
async function preview() {
  const [thisRequest, start] = [++latestRequest, startRequest()];
  const gameData = await requestJson("workshop/preview", start);
  if (thisRequest !== latestRequest) return;
  setMatchInAddress("");
  const open = async () => {
    const id = await newGameForm.openMatch(start, gameData.variant.sides, "self");
    if (thisRequest === latestRequest) setMatchInAddress(id);
    return id;
  };
  showGame(new Game(gameData, open));
}

/** If the edited definition does not load, the last board that did stays on the page. */
async function previewEdited() {
  await preview().catch(async (error) => {
    if (Object.keys(newGameForm.options).length) {
      newGameForm.options = {}; // the text may no longer declare them
      return previewEdited();
    }
    byId("board-area").classList.add("stale");
    if (!editor.problems.length) throw error;
    if (GameView.current) return;
    showView(editor.name, "game-view");
    showTab("editor");
  });
}

/** @param {string} id */
async function join(id) {
  const thisRequest = ++latestRequest;
  /** @type {GameData} */
  const gameData = await requestJson(`workshop/matches/${encodeURIComponent(id)}`);
  if (thisRequest !== latestRequest) return;
  const game = new Game(gameData);
  const joined = game.join(id);
  showGame(game);
  await joined;
  return gameData;
}

/** Puts a copy of a match's or a record's definition in the editor. @param {GameData} gameData */
const editCopy = ({ variant, definition }) =>
  editor.open(`${variant.name}-copy`, definition, false);

async function followFile(lastJson = "") {
  const thisFollow = latestFollow;
  /** @type {FollowedFile | undefined} */
  const file = await requestJson("workshop/file").catch((error) => notify(error.message));
  if (thisFollow !== latestFollow) return;
  const json = file ? JSON.stringify(file) : lastJson;
  setTimeout(() => thisFollow === latestFollow && followFile(json), 700);
  if (!file || json === lastJson) return;
  const before = editor.resolvedDefinition;
  editor.follow(file);
  const match = hashParams().get("match");
  if (!lastJson && match) await join(match);
  else if (!file.definition) {
    showView(file.name, "game-view");
    showTab("editor");
    byId("board-area").classList.add("stale");
  } else if (!lastJson || file.definition !== before) await previewEdited();
  else byId("board-area").classList.remove("stale");
}

async function route() {
  const thisRequest = ++latestRequest;
  latestFollow++;
  GameView.clear();
  newGameForm.options = {};
  acceptInvitation(hashParams());
  if (!location.hash && (await requestJson("workshop/file")))
    history.replaceState(null, "", "#view=file");
  const [name, match, view, tab] = ["variant", "match", "view", "tab"].map((key) =>
    hashParams().get(key),
  );
  showTab(["rules", "editor"].find((each) => each === tab) ?? "game");
  if (view === "file") return followFile();
  if (name) {
    const source = await requestJson(`workshop/source?${new URLSearchParams({ name })}`);
    if (thisRequest !== latestRequest) return;
    editor.open(name, source, true);
    if (editor.isChanged) await editor.check();
    return match ? join(match) : previewEdited();
  }
  if (match) return join(match).then((gameData) => gameData && editCopy(gameData));
  /** @type {GalleryCard[]} */
  const cards = await requestJson("workshop/gallery");
  if (thisRequest !== latestRequest) return;
  byId("gallery").replaceChildren(...cards.map(drawCard));
  showView("Choose a variant to play or edit", "gallery");
}

/** @param {number} index */
async function showRecord(index) {
  const thisRequest = ++latestRequest;
  /** @type {OpenedRecord} */
  const { games, gameData, tags } = await requestJson(`workshop/record?game=${index}`, recordFile);
  if (thisRequest !== latestRequest) return;
  if (!gameData) notify(games[index]);
  if (!gameData && games.length === 1) return;
  latestFollow++;
  if (hashParams().get("view") !== "record") history.pushState(null, "", "#view=record");
  if (gameData) {
    newGameForm.options = {};
    editCopy(gameData);
    showGame(new Game(gameData))?.goTo(0);
    byId("tags").textContent = Object.entries(tags)
      .map((tag) => tag.join(": "))
      .join(" · ");
  } else {
    GameView.clear();
    showView(recordFile?.name ?? "", "game-view");
  }
  showTab("game");
  byId("games").replaceChildren(
    ...games.map((title, at) => make("option", { value: String(at) }, `${at + 1}. ${title}`)),
  );
  inputById("games").value = String(index);
  byId("games").hidden = games.length < 2;
}

bindGameControls();
for (const tab of document.querySelectorAll("button[data-tab]")) {
  tab.addEventListener("click", () => {
    const next = hashParams();
    next.set("tab", tab.getAttribute("data-tab") ?? "");
    history.replaceState(null, "", `#${next}`);
    showTab(next.get("tab") ?? "");
  });
}
byId("new-game").onsubmit = async (event) => {
  event.preventDefault();
  const id = await newGameForm.openMatch(startRequest(), sides);
  setMatchInAddress(id);
  await join(id);
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  recordFile = inputById("file").files?.[0];
  inputById("file").value = "";
  return recordFile && showRecord(0);
};
byId("games").onchange = () => showRecord(Number(inputById("games").value));
addEventListener("click", () => notify(""), { capture: true });
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message);
});
addEventListener("hashchange", route);
route();
