// The "Editor" tab: the definition's text, the user's changes to it, and its problems.

import { button, byId, download, inputById, make } from "./dom.js";
import { requestJson } from "./service.js";

const CHECK_DELAY = 250; // milliseconds of no typing before the text is checked

export class Editor {
  name = "";
  original = "";
  isInstalled = false;
  /** @type {Problem[]} */
  problems = [];
  /** A followed file's definition with its parents merged in, so that it needs no other file. */
  resolvedDefinition = "";
  #timer = 0;
  #text = inputById("text");

  /** @param {() => unknown} onchange Called when the rules have changed. */
  constructor(onchange) {
    this.onchange = onchange;
    this.#text.oninput = () => this.#edited();
    this.#text.onscroll = () => this.#scrollLines();
    byId("save").onclick = () =>
      download(`${this.name.replace(/\.toml$/, "")}.toml`, this.#text.value);
    byId("discard").onclick = () => {
      if (!confirm("Discard your changes?")) return;
      this.#text.value = this.original;
      this.#edited();
    };
  }

  get isChanged() {
    return this.#text.value !== this.original;
  }

  /** @returns {Rules} */
  get rules() {
    if (this.#text.readOnly) return { definition: this.resolvedDefinition };
    const asInstalled = this.isInstalled && !this.isChanged;
    return asInstalled ? { variant: this.name } : { definition: this.#text.value };
  }

  /** @param {string} name @param {string} text @param {boolean} isInstalled */
  open(name, text, isInstalled) {
    clearTimeout(this.#timer);
    this.name = name;
    this.isInstalled = isInstalled;
    this.#text.readOnly = false;
    this.#text.value = text;
    this.original = this.#text.value; // with the line ends that the browser gives it
    this.#text.value = localStorage.getItem(`draft:${name}`) ?? text;
    this.#show([]);
  }

  /** A followed file is read-only here, so that two editors cannot overwrite each other's changes.
   * @param {FollowedFile} file */
  follow({ name, text, definition, problems }) {
    this.open(name, text, false);
    this.#text.value = this.original;
    this.#text.readOnly = true;
    this.resolvedDefinition = definition ?? this.resolvedDefinition;
    this.#show(problems);
  }

  /** @returns Whether the text that was checked is still the one in the editor. */
  async check() {
    const definition = this.#text.value;
    /** @type {Problem[]} */
    const problems = await requestJson("workshop/problems", { definition }).catch((error) => [
      { line: null, text: error.message, warning: false },
    ]);
    const isCurrent = definition === this.#text.value;
    if (isCurrent) this.#show(problems);
    return isCurrent;
  }

  #edited() {
    if (this.isChanged) localStorage.setItem(`draft:${this.name}`, this.#text.value);
    else localStorage.removeItem(`draft:${this.name}`);
    this.#show(this.problems);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => (await this.check()) && this.onchange(), CHECK_DELAY);
  }

  /** @param {Problem[]} problems */
  #show(problems) {
    const lines = this.#text.value.split("\n");
    const rows = lines.map((_, index) => make("div", {}, String(index + 1)));
    for (const { line, warning } of problems) {
      rows[(line ?? 0) - 1]?.classList.add(warning ? "warning" : "error");
    }
    byId("lines").replaceChildren(...rows);
    this.#scrollLines();
    if (problems !== this.problems) {
      byId("problems").replaceChildren(...problems.map((problem) => this.#entry(problem)));
    }
    this.problems = problems;
    this.#text.ariaInvalid = String(problems.some((problem) => !problem.warning));
    byId("discard").hidden = !this.isChanged;
    byId("editor-hint").textContent = this.#text.readOnly
      ? `This is ${this.name}. Edit it in your own editor. The board is updated when you save.`
      : "The board and the rules are updated as you type. Your changes are kept in this browser.";
  }

  /** @param {Problem} problem */
  #entry({ line, text, warning }) {
    const entry = make("li", { className: warning ? "warning" : "error" }, text);
    if (line) entry.prepend(button(`Line ${line}`, () => this.#goTo(line)));
    return entry;
  }

  /** @param {number} line */
  #goTo(line) {
    const lines = this.#text.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    this.#text.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    this.#text.focus();
  }

  #scrollLines() {
    byId("lines").style.top = `${-this.#text.scrollTop}px`;
  }
}
