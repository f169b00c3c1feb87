// The form in which the user says how a record file is to be read, if a guess was wrong.

import { byId, make } from "../../../component/static/support/dom.js";
import { _, language } from "../../../component/static/support/language.js";
import { requestJson } from "../../../component/static/support/service.js";
import { capitalise } from "../../../component/static/support/words.js";
import { listDrafts } from "../storage/drafts.js";

/** The `encoding`, `variant`, `format` and `notation`. One that is empty is found from the file.
 * @typedef {Record<string, string>} Choices */
/** @typedef {{formats: string[], notations: string[]}} Installed */
/** @typedef {[value: string, label: string]} Entry */

const DRAFT = "draft:";
/** Each has the name that the service's notes use, its language, and its better-known name. */
const ENCODINGS = [
  ["utf-8", "", "Unicode"],
  ["utf-16", "", "Unicode"],
  ["gb18030", "zh-Hans", "GBK"],
  ["big5hkscs", "zh-Hant", "Big5"],
  ["cp932", "ja", "Shift-JIS"],
  ["euc_jp", "ja", "EUC"],
  ["cp949", "ko", "EUC-KR"],
  ["cp1258", "vi", "Windows"],
  ["cp1252", "en", "Latin-1"],
  ["cp1250", "pl", "Windows"],
  ["cp1251", "ru", "Windows"],
];

/** What the service is sent. The text of a draft is too long for an address, so the choices are a
 * line above the file.
 * @param {ArrayBuffer} content @param {Choices} choices */
export function withChoices(content, { variant = "", ...others }) {
  if (!variant && !Object.values(others).some(Boolean)) return content;
  const draft = listDrafts().find(({ id }) => DRAFT + id === variant);
  const line = JSON.stringify({ ...others, ...(draft ? { definition: draft.text } : { variant }) });
  return new Blob([`#choices ${line}\n`, content]).arrayBuffer();
}

/** @param {Installed} installed @param {Choices} choices @param {boolean} hasFailed
 * @param {(choices: Choices) => Promise<void>} readAgain */
export function drawChoices(installed, choices, hasFailed, readAgain) {
  const form = make("form", { className: "row" });
  form.style.alignItems = "end";
  form.onsubmit = (event) => {
    event.preventDefault();
    return readAgain(/** @type {Choices} */ (Object.fromEntries(new FormData(form))));
  };
  const summary = make("summary", {}, _("Choose how the file is read"));
  const above = byId(hasFailed ? "result" : "notes"); // the text that may ask for a choice
  const details = make("details", { id: "reading-choices", slot: above.slot }, summary, form);
  details.ontoggle = async () => {
    details.ontoggle = null;
    form.append(...fields(installed, await variants(), choices));
  };
  details.open = hasFailed || Object.values(choices).some(Boolean);
  clearChoices();
  above.after(details);
}

export const clearChoices = () => document.getElementById("reading-choices")?.remove();

/** @param {Installed} installed @param {Entry[]} games @param {Choices} choices */
function fields({ formats, notations }, games, choices) {
  /** @param {string} name @param {string} label @param {Entry[]} entries */
  const field = (name, label, entries) => {
    const options = [["", capitalise(_("automatic"))], ...entries].map(([value, text]) =>
      make("option", { value, selected: value === choices[name] }, text),
    );
    const whole = make("label", {}, label, make("select", { name }, ...options));
    Object.assign(whole.style, { flex: "1 1 40%", minWidth: "0" });
    return whole;
  };
  /** @param {string[]} names @returns {Entry[]} */
  const plain = (names) => names.map((name) => [name, name]);
  return [
    field("encoding", _("Encoding"), encodings()),
    field("variant", capitalise(_("variant")), games),
    field("format", _("File format"), plain(formats)),
    field("notation", _("Notation"), plain(notations)),
    make("button", {}, _("Read again")),
  ];
}

/** @returns {Entry[]} */
function encodings() {
  const languages = new Intl.DisplayNames(language, { type: "language" });
  return ENCODINGS.map(([name, tongue, known]) => [
    name,
    `${name} (${tongue && `${languages.of(tongue)}, `}${known})`,
  ]);
}

/** @returns {Promise<Entry[]>} */
async function variants() {
  /** @type {GalleryCard[]} */
  const cards = await requestJson("workshop/gallery");
  const draft = _("Draft");
  cards.sort((one, other) => one.title.localeCompare(other.title, language));
  return /** @type {Entry[]} */ ([
    ...listDrafts().map(({ id, name }) => [DRAFT + id, `${name} (${draft})`]),
    ...cards.filter((card) => !card.disabled).map(({ name, title }) => [name, title]),
  ]);
}
