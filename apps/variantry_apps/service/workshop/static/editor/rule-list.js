// The list of all installed rules, from which one can be added to the definition.

import {
  button,
  byId,
  dialogById,
  inputById,
  make,
  withCode,
} from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";
import { keyList, paragraphs } from "./explanation.js";
import { firstSentence, keysOf, valueText } from "./keys.js";
import { asToml, places } from "./toml.js";

/** @type {Record<string, unknown>} */
const BLANKS = { string: "", integer: 0, number: 0, boolean: false, array: [], object: {} };

/** @param {Key} tree @param {(name: string, rule: Key) => void} add */
export function showRuleList(tree, add) {
  const rows = keysOf(tree.keys.rules).map(([name, rule]) => {
    const insert = button(_("Add"), () => {
      dialogById("rule-list").close();
      add(name, rule);
    });
    insert.ariaLabel = _("Add {rule}", { rule: name });
    const details = make(
      "details",
      {},
      make("summary", {}, make("code", {}, name), " ", ...withCode(firstSentence(rule))),
      ...paragraphs({ ...rule, about: rule.about.replace(/^.*?\.(\s+|$)/s, "") }),
      keyList(rule, (option) => `${option.about} ${valueText(option)}`),
    );
    const row = make("li", {}, details, insert);
    return { row, words: `${name} ${rule.about}`.replace(/\s+/g, " ").toLowerCase() };
  });
  byId("all-rules").replaceChildren(...rows.map(({ row }) => row));
  inputById("find-rule").value = "";
  byId("find-rule").oninput = () => {
    const wanted = inputById("find-rule").value.trim().toLowerCase();
    for (const { row, words } of rows) row.hidden = !words.includes(wanted);
  };
  dialogById("rule-list").showModal();
}

/**
 * The text with a table for the rule at its end. An option that may be left out is a comment.
 * If the rule has options in the text already, the text stays as it is.
 * @param {string} text @param {string} name @param {Key} rule
 * @returns {{text: string, offset: number}} The offset is where the user should go on.
 */
export function withRule(text, name, rule) {
  const found = [...places(text)].find(
    ({ path, part }) => part === "value" && path[0] === "rules" && path[1] === name,
  );
  let rest = text;
  if (found) {
    // A line such as `goal = true` gives way to the table.
    const start = text.lastIndexOf("\n", found.end - 1) + 1;
    const [line] = text.slice(start).match(/.*\n?/) ?? [""];
    const isSwitch = found.path.length === 2 && /^[^={]*=\s*(true|false)\s*(#.*)?\s*$/.test(line);
    if (!isSwitch) return { text, offset: found.end };
    rest = text.slice(0, start) + text.slice(start + line.length);
  }
  const options = keysOf(rule).toSorted(([, a], [, b]) => +!!b.is_required - +!!a.is_required);
  const lines = options.map(([option, key]) => {
    const blank = key.is_condition ? "" : (key.values[0] ?? BLANKS[key.types[0]] ?? "");
    const value = asToml(key.default ?? blank);
    return `${key.is_required ? "" : "# "}${option} = ${value}`;
  });
  const head = `${rest.trimEnd()}\n\n[rules.${name}]`;
  const first = options[0]?.[1].is_required ? lines[0].replace(/["\]}]$/, "").length + 1 : 0;
  return { text: [head, ...lines, ""].join("\n"), offset: head.length + first };
}
