// What each address shows: the first page, a variant, a draft, a match, a record, or the file that
// `variantry serve FILE` follows. Each function gives up if its `signal` is aborted.

import { Game, gameDataOf } from "../../component/static/play/game.js";
import { _ } from "../../component/static/support/language.js";
import { requestJson } from "../../component/static/support/service.js";
import { followFile } from "./editor/followed-file.js";
import { Source } from "./editor/source.js";
import { drawGallery } from "./home/gallery.js";
import { drawMyThings, refreshMyGames } from "./home/my-things.js";
import { acceptInvitation } from "./play/invitations.js";
import { drawRecord, readGame } from "./records/record.js";
import { showTitle, showView } from "./screen.js";
import { loadGame, updateGame } from "./storage/games.js";
import { address, changeAddress } from "./support/address.js";
import { notify } from "./support/notice.js";
import { titleOf } from "./support/words.js";
import { Workspace } from "./workspace.js";

/** @param {AbortSignal} signal @returns {Promise<Workspace | undefined>} */
export async function showPage(signal) {
  const isBare = !location.hash;
  /** @type {FollowedFile | null} */
  const file =
    isBare || address().get("view") === "file" ? await requestJson("workshop/file") : null;
  signal.throwIfAborted();
  if (file && isBare) changeAddress({ view: "file" });
  const [match, draft, variant] = ["match", "draft", "variant"].map((key) => address().get(key));
  const own = file ? new Source("file", file.name, "") : Source.draft(draft ?? "");
  if (match) return showMatch(match, own, file, signal);
  if (address().get("view") === "record" && history.state) return showRecord(history.state, signal);
  const source = own ?? (variant ? await Source.installed(variant) : null);
  if (!source && draft) {
    throw new Error(_("This browser does not have that draft."), { cause: "not_found" });
  }
  if (!source) return void (await showHome());
  const workspace = openWorkspace(source, {}, file, signal);
  await workspace.ready(true);
  return workspace;
}

export async function showHome() {
  showView("home");
  showTitle(_("Choose a variant to play or edit"));
  drawMyThings();
  await Promise.all([drawGallery(), refreshMyGames()]);
}

/** @param {Source} source @param {Options} options They apply unless the address has some.
 * @param {FollowedFile | null} file @param {AbortSignal} signal */
function openWorkspace(source, options, file, signal) {
  signal.throwIfAborted();
  const workspace = new Workspace(source, optionsInAddress() ?? options, signal);
  if (file) {
    workspace.fileChanged(file);
    /** @param {FollowedFile | null} changed */
    const onchange = (changed) => {
      workspace.fileChanged(changed);
      return workspace.ready(true);
    };
    followFile(file, onchange, signal);
  }
  return workspace;
}

/** @returns {Options | null} */
function optionsInAddress() {
  try {
    return JSON.parse(address().get("options") ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} id @param {Source | null} own The draft or file that the match began from.
 * @param {FollowedFile | null} file @param {AbortSignal} signal */
async function showMatch(id, own, file, signal) {
  const message = await acceptInvitation();
  const gameData = await gameDataOf(id);
  if (!loadGame(id).title) updateGame(id, { title: titleOf(gameData.variant) });
  const game = new Game(gameData);
  signal.throwIfAborted();
  signal.addEventListener("abort", () => game.leave());
  const [source] = await Promise.all([own ?? Source.of(gameData), game.join(loadGame(id))]);
  const workspace = openWorkspace(source, gameData.origin?.options ?? {}, file, signal);
  workspace.show(game);
  if (message) notify(message);
  if (own) await workspace.ready(); // which tells whether it has changed since
  return workspace;
}

/** @param {RecordFile} file @param {AbortSignal} signal */
async function showRecord(file, signal) {
  const index = Number(address().get("game"));
  const record = await readGame(file, index);
  const { gameData, players } = record;
  const source = gameData && (await Source.of(gameData));
  signal.throwIfAborted();
  drawRecord(file, index, record);
  if (!gameData || !source) return void showTitle(file.name);
  const workspace = openWorkspace(source, gameData.origin?.options ?? {}, null, signal);
  workspace.show(Object.assign(new Game(gameData), { players }));
  return workspace;
}
