// The "Playtest" tab: it runs the bot's games on the service, and shows how far they are.

import { byId, inputById } from "../../../component/static/support/dom.js";
import { _, ngettext } from "../../../component/static/support/language.js";
import { request } from "../../../component/static/support/service.js";
import { capitalise, sentences } from "../../../component/static/support/words.js";
import { addReport, bindShelf } from "./shelf.js";

/** It goes on while the user visits other pages of the workshop.
 * @type {{title: string, controller: AbortController} | null} */
let running = null;

export function bindPlaytest() {
  bindShelf();
  byId("stop").onclick = () => {
    running?.controller.abort(); // to drop the connection is what stops the work on the service
    running = null;
    say(_("The playtest was stopped."));
  };
  addEventListener("beforeunload", (event) => running && event.preventDefault());
}

/** @param {string} text */
function say(text) {
  const about = running ? _("A playtest of {title} is running.", { title: running.title }) : "";
  byId("playtest-state").textContent = sentences(about, text);
  byId("run").hidden = Boolean(running);
  for (const id of ["stop", "progress"]) byId(id).hidden = !running;
}

/** @param {Rules} rules @param {Subject} subject */
export async function runPlaytest(rules, subject) {
  if (running) return;
  const controller = new AbortController();
  running = { title: subject.title, controller };
  const [games, level] = ["game-total", "test-level"].map((id) => Number(inputById(id).value));
  drawProgress({ done: 0 });
  /** @type {PlaytestMessage} */
  let last = {};
  try {
    const answer = await request("workshop/playtest", { ...rules, games, level }, controller);
    for await (last of messagesIn(answer)) if ("done" in last) drawProgress(last, games);
  } catch (error) {
    if (error instanceof Error && error.cause) last = { error: error.message };
  }
  if (controller.signal.aborted) return;
  running = null;
  const { report: findings, page = "", error = _("the connection to the service was lost") } = last;
  say(findings ? "" : _("The playtest did not finish. {reason}.", { reason: capitalise(error) }));
  if (findings) addReport({ ...subject, finished: Date.now(), findings, page });
}

/** @param {PlaytestMessage} message @param {number} [asked] */
function drawProgress({ done = 0, total }, asked = 0) {
  const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
  if (!total) {
    bar.removeAttribute("value");
    return say(_("The bot is learning what the pieces are worth, and playing its first game."));
  }
  bar.value = done / total;
  const played = ngettext("Played {done} of {n} game.", "Played {done} of {n} games.", total, {
    done,
  });
  const extra = _("The last {count} test whether skill counts.", { count: total - asked });
  say(sentences(played, total > asked ? extra : ""));
}

/** Each line of the answer is one. @param {Response} answer
 * @returns {AsyncGenerator<PlaytestMessage>} */
async function* messagesIn(answer) {
  const reader = answer.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
