// The box in which a definition is typed. It is the Ace editor, which is loaded when first needed.

import { byId, make } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";

const FOLDER = "workshop/ace";

/** @param {HTMLScriptElement | HTMLLinkElement} element */
const loaded = (element) =>
  new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () =>
      reject(new Error(_("The editor could not be loaded. Reload the page.")));
    document.head.prepend(element); // before our own styles, which must be able to overrule it
  });

/** @param {string} name */
const script = (name) => loaded(make("script", { src: `${FOLDER}/${name}.js` }));

export class TextBox {
  #isSetting = false;
  /** @type {number[]} */
  #markers = [];

  /** @param {TextBoxListeners} listeners */
  static async load(listeners) {
    const styles = make("link", { rel: "stylesheet", href: `${FOLDER}/css/ace.css` });
    await Promise.all([script("ace"), loaded(styles)]);
    // Ace would otherwise add styles in a way that the page's security policy forbids.
    ace.config.set("useStrictCSP", true);
    ace.config.set("basePath", FOLDER);
    await Promise.all([script("mode-toml"), script("ext-language_tools")]);
    return new TextBox(listeners);
  }

  /** @param {TextBoxListeners} listeners */
  constructor({ onedit, onmove, suggest, wordCharacter }) {
    const completer = {
      get identifierRegexps() {
        return [wordCharacter()];
      },
      triggerCharacters: [".", '"'],
      /** @param {[unknown, unknown, unknown, string, (error: null, all: Completion[]) => void]} _ */
      getCompletions: (...[, , , , give]) => give(null, suggest(this.text, this.offset)),
    };
    this.ace = ace.edit(byId("text"), {
      enableBasicAutocompletion: [completer],
      enableLiveAutocompletion: true,
      enableKeyboardAccessibility: true, // so that Escape and then Tab leave the editor
      enableMobileMenu: false,
      textInputAriaLabel: _("Definition"),
      showPrintMargin: false,
      fontSize: 14,
    });
    this.ace.on("change", () => this.#isSetting || queueMicrotask(() => onedit(this.text)));
    this.ace.on("changeSelection", () => queueMicrotask(onmove));
    new ResizeObserver(() => this.ace.resize()).observe(byId("text"));
  }

  /** @returns {string} */
  get text() {
    return this.ace.getValue();
  }

  /** @returns {number} */
  get offset() {
    return this.ace.session.doc.positionToIndex(this.ace.getCursorPosition());
  }

  /** Shows another document, which has its own history of changes to undo.
   * @param {string} text @param {boolean} isReadOnly */
  open(text, isReadOnly) {
    const session = ace.createEditSession(text, "ace/mode/toml");
    session.setOptions({ newLineMode: "unix", useWorker: false, wrap: true, foldStyle: "manual" });
    this.ace.setSession(session);
    this.#markers = []; // the new session has markers of its own with those numbers
    this.ace.setReadOnly(isReadOnly);
  }

  /** Shows a change that was made elsewhere, and stays at the same place. @param {string} text */
  follow(text) {
    const cursor = this.ace.getCursorPosition();
    this.#isSetting = true;
    this.ace.session.doc.setValue(text);
    this.#isSetting = false;
    this.ace.selection.moveTo(cursor.row, cursor.column);
  }

  /** Changes the text as if the user had. @param {string} text @param {number} offset */
  change(text, offset) {
    if (text !== this.text) this.ace.session.doc.setValue(text);
    const { row, column } = this.ace.session.doc.indexToPosition(offset);
    this.goTo(row + 1, column);
  }

  /** @param {number} line */
  goTo(line, column = 0) {
    byId("text").scrollIntoView({ block: "nearest" });
    this.ace.resize(true);
    this.ace.gotoLine(line, column, false);
    this.ace.centerSelection();
    this.ace.focus();
  }

  suggest() {
    this.ace.focus();
    this.ace.execCommand("startAutocomplete");
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const { session } = this.ace;
    const notes = problems.flatMap(({ line, text, warning }) =>
      line ? [{ row: line - 1, text, type: warning ? "warning" : "error" }] : [],
    );
    session.setAnnotations(notes);
    for (const id of this.#markers) session.removeMarker(id);
    this.#markers = notes.map(({ row, type }) =>
      session.addMarker(new ace.Range(row, 0, row, Infinity), `${type}-line`, "fullLine"),
    );
  }
}
