// Where the definition in the editor comes from. A change to any text but a draft makes a new draft,
// so an installed variant always stays as it is.

import { _ } from "../../../component/static/support/language.js";
import { requestJson } from "../../../component/static/support/service.js";
import { createDraft, loadDraft, saveDraft } from "../storage/drafts.js";

export class Source {
  draftId = "";
  /** For a followed file, whose problems the service finds by itself. @type {Problem[]} */
  fileProblems = [];
  /** Copies have no names of their own. */
  #copyId = Math.random();

  /**
   * @param {"installed" | "draft" | "file" | "copy"} kind A copy comes from a match or a record.
   * @param {string} name
   * @param {string} text
   */
  constructor(kind, name, text) {
    this.kind = kind;
    this.name = name;
    this.text = text;
  }

  /** @param {string} name */
  static async installed(name) {
    const text = await requestJson(`workshop/source?${new URLSearchParams({ name })}`);
    return new Source("installed", name, text.replace(/\r\n?/g, "\n"));
  }

  /** It is null if this browser has no such draft. @param {string} id */
  static draft(id) {
    const draft = loadDraft(id);
    return draft && Object.assign(new Source("draft", draft.name, draft.text), { draftId: id });
  }

  /** The rules of a match or a record. @param {GameData} gameData */
  static async of({ origin, variant }) {
    if (origin?.variant) return Source.installed(origin.variant);
    return new Source("copy", variant.name, origin?.definition ?? "");
  }

  /** It tells one source from another. */
  get key() {
    return `${this.kind}:${this.draftId || (this.kind === "copy" ? this.#copyId : this.name)}`;
  }

  /** The keys of the address that lead here again. */
  get address() {
    return {
      variant: this.kind === "installed" ? this.name : "",
      draft: this.draftId,
      view: this.kind === "file" ? "file" : "",
    };
  }

  /** What a request to the service needs. @param {Options} options @returns {Promise<Rules>} */
  async rules(options) {
    if (this.kind === "installed") return { variant: this.name, options };
    if (this.kind !== "file") return { definition: this.text, options };
    return { definition: await requestJson("workshop/file/resolved", { options }), options: {} };
  }

  /** @returns {Promise<Problem[]>} */
  async problems() {
    if (this.kind === "installed" || this.kind === "file") return this.fileProblems;
    return requestJson("workshop/problems", { definition: this.text });
  }

  /** @param {string} text @param {string} title Of the variant, for the name of a new draft. */
  edit(text, title) {
    const [kept, before] = [loadDraft(this.draftId), this.text];
    const mine = _("My {title}", { title: title.replace(/^My /, "") });
    const wanted = this.kind === "draft" ? this.name : mine;
    // These come first, so that the page still follows the text if the browser cannot keep it.
    Object.assign(this, { kind: "draft", name: wanted, text });
    if (kept?.text === before) return saveDraft({ ...kept, text });
    // Another tab may have changed or deleted the draft. A new one loses neither text.
    const { id, name } = createDraft(wanted, text);
    Object.assign(this, { draftId: id, name });
  }

  /** @param {string} name */
  rename(name) {
    const kept = loadDraft(this.draftId);
    this.name = name.trim() || this.name;
    if (kept) saveDraft({ ...kept, name: this.name });
  }

  /** Takes what another tab has written. @returns Whether the text has changed. */
  reload() {
    const [kept, before] = [loadDraft(this.draftId), this.text];
    if (kept) Object.assign(this, { name: kept.name, text: kept.text });
    return this.text !== before;
  }
}
