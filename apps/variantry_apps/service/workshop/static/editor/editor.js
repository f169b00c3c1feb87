// The "Editor" tab: the definition's text, its problems, and the help for writing it.

import { button, byId, download, inputById, make } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { setUpBoard } from "../setup/setup.js";
import { notify } from "../support/notice.js";
import { requestPatiently } from "../support/outages.js";
import { fileStem } from "../support/words.js";
import { completions } from "./completion.js";
import { conditionAt, NAME_CHARACTER, nameAt, nameCompletions } from "./conditions.js";
import { explain, explainCondition } from "./explanation.js";
import { inspect } from "./inspection.js";
import { showRuleList, withRule } from "./rule-list.js";
import { TextBox } from "./text-box.js";

/** @typedef {import("../workspace.js").Workspace} Workspace */

const hints = () => ({
  installed: _("The board follows as you type. Your changes become a draft, kept in this browser."),
  copy: _("These rules came with the game. Your changes become a draft, kept in this browser."),
  draft: "",
  file: _("Edit this file in your own editor. The board is updated each time that you save it."),
});

/** @type {Workspace | null} */
let workspace = null;
/** The workspace whose text is in the box. @type {Workspace | null} */
let opened = null;
/** @type {{box: TextBox, tree: Key, terms: ConditionName[]} | null} */
let tools = null;
/** @type {Promise<void> | null} */
let loading = null;

export function bindEditor() {
  byId("draft-name").onchange = () => workspace?.rename(inputById("draft-name").value);
  byId("suggest").onclick = () => tools?.box.suggest();
  byId("add-rule").onclick = () => tools && showRuleList(tools.tree, addRule);
  byId("set-up").onclick = async () => {
    await loadEditor();
    if (tools && opened) await setUpBoard(tools.box, opened);
  };
  byId("tried-move").onchange = drawValue;
  byId("save").onclick = () => {
    const { name, text } = workspace?.source ?? { name: "", text: "" };
    download(`${fileStem(name)}.toml`, text);
  };
}

export function loadEditor() {
  loading ??= loadTools().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

/** The box comes last, since its files are asked for only once. */
async function loadTools() {
  const onoutage = (/** @type {Error} */ error) => notify(error.message);
  const [tree, terms] = await Promise.all(
    ["keys", "terms"].map((name) => requestPatiently(`workshop/${name}`, undefined, { onoutage })),
  );
  const box = await TextBox.load({
    onedit: async (text) => opened?.edit(text),
    onmove: drawExplanation,
    suggest,
    wordCharacter: () => (condition() ? NAME_CHARACTER : /[\w-]/),
  });
  tools = { box, tree, terms };
  if (workspace) drawEditor(workspace);
}

/** @param {Workspace} current */
export function drawEditor(current) {
  workspace = current;
  const { source, problems } = current;
  byId("editor-hint").textContent = hints()[source.kind];
  byId("draft-name").parentElement?.toggleAttribute("hidden", source.kind !== "draft");
  if (document.activeElement !== byId("draft-name")) inputById("draft-name").value = source.name;
  for (const id of ["suggest", "add-rule", "set-up"]) byId(id).hidden = source.kind === "file";
  byId("problems").replaceChildren(...problems.map(problemRow));
  if (!tools) return;
  // A new game of the same draft is another workspace, but must not cost the changes to undo.
  if (opened?.source.key !== source.key) tools.box.open(source.text, source.kind === "file");
  else if (tools.box.text !== source.text) tools.box.follow(source.text);
  opened = current;
  tools.box.mark(problems);
  drawExplanation();
}

function pieceNames() {
  const tokens = Object.values(workspace?.preview?.gameData.variant.tokens ?? {});
  return [...new Set(tokens.map((piece) => piece.name))];
}

/** The variant's own names hide the usual ones. */
function conditionNames() {
  const all = [...(tools?.terms ?? []), ...(workspace?.preview?.gameData.condition_names ?? [])];
  return [...new Map(all.map((each) => [each.name, each])).values()];
}

const condition = () =>
  tools ? conditionAt(tools.tree, tools.box.text, tools.box.offset) : undefined;

/** @param {string} text @param {number} offset */
function suggest(text, offset) {
  const found = condition();
  if (found) return nameCompletions(found, conditionNames());
  return tools ? completions(tools.tree, text, offset, pieceNames()) : [];
}

function drawExplanation() {
  if (!tools) return;
  explain(tools.tree, tools.box.text, tools.box.offset, workspace?.preview?.gameData);
  const found = condition();
  if (found) explainCondition(nameAt(found, conditionNames()));
  drawValue();
}

/** The board has the marks of a condition only while the editor is on show. */
export function drawValue() {
  const isOnShow = !byId("editor").hidden && !workspace?.signal.aborted;
  inspect(isOnShow ? condition() : undefined, workspace?.preview);
}

/** @param {string} name @param {Key} rule */
function addRule(name, rule) {
  if (!tools) return;
  const { text, offset } = withRule(tools.box.text, name, rule);
  if (text === tools.box.text) {
    notify(_("The definition already has the rule {name}, on this line.", { name }));
  }
  tools.box.change(text, offset);
}

/** @param {Problem} problem */
function problemRow({ line, text, warning }) {
  const row = make("li", { className: warning ? "warning" : "error" }, text);
  if (line) row.prepend(button(_("Line {line}", { line }), () => tools?.box.goTo(line)));
  return row;
}
