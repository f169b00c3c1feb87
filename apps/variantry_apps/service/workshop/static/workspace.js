// One variant on the page: its definition, the options that the user has chosen, and the game on the
// board. That game keeps the rules with which it began, whatever happens to the definition.

import { Game } from "../../component/static/play/game.js";
import { button, byId, inputById, make, setText } from "../../component/static/support/dom.js";
import { _ } from "../../component/static/support/language.js";
import { capitalise, sentences } from "../../component/static/support/words.js";
import { drawEditor } from "./editor/editor.js";
import { fileState } from "./editor/followed-file.js";
import { chosenTerms, drawNewGame, openMatch } from "./play/new-game.js";
import { showReportOn } from "./playtest/shelf.js";
import { check, loadPreview } from "./preview.js";
import { clearRecord } from "./records/record.js";
import { drawRules } from "./rules/rules.js";
import { board, showTab, showTitle } from "./screen.js";
import { loadGame } from "./storage/games.js";
import { changeAddress, linkTo, visit } from "./support/address.js";
import { RETRY_MILLISECONDS } from "./support/outages.js";
import { titleOf } from "./support/words.js";

const CHECK_DELAY = 250; // milliseconds of no typing before the text is checked

export class Workspace {
  /** From the latest text that loaded. @type {import("./preview.js").Preview | undefined} */
  preview;
  /** @type {Problem[]} */
  problems = [];
  isBroken = false;
  /** Why the service could not check the text, while that is so. */
  #failure = "";
  #fileState = "";
  /** A random start stays the same while the rules are edited. */
  #seed = Math.floor(Math.random() * 1e9);
  #firstSource;
  /** Changes are dealt with one after another, so a late answer never replaces a newer one.
   * @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isChecked = false;
  /** Whether the board has still to follow a change, which an outage has held up. */
  #owesPreview = false;
  #timer = 0;
  #retry = 0;

  /**
   * @param {import("./editor/source.js").Source} source
   * @param {Options} options Only those that were chosen, since one default may follow another.
   * @param {AbortSignal} signal It is aborted when the user goes to another page.
   */
  constructor(source, options, signal) {
    this.source = source;
    this.#firstSource = source.key;
    this.options = options;
    this.signal = signal;
  }

  get #address() {
    const options = Object.keys(this.options).length ? JSON.stringify(this.options) : "";
    return { ...this.source.address, options };
  }

  /** What a playtest would be about now. @returns {Subject} */
  get subject() {
    const variant = (this.preview ?? board.view?.game)?.gameData.variant;
    const fingerprint = this.isBroken || this.#failure ? "" : (variant?.fingerprint ?? "");
    const { title } = this.#listEntry();
    return { source: this.source.key, parent: this.#firstSource, title, fingerprint };
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Brings the preview up to date with the text. @param {boolean} mayReplace The game on show. */
  ready(mayReplace = false) {
    const wasEdited = Boolean(this.#timer);
    clearTimeout(this.#timer);
    this.#timer = 0;
    return this.#inTurn(async () => {
      if (this.#isChecked || this.signal.aborted) return;
      this.#isChecked = true;
      const found = await check(this.source, this.options, this.#seed);
      if (this.signal.aborted) return;
      const { problems, options, preview, failure = "" } = found;
      Object.assign(this, { problems, options, preview: preview ?? this.preview });
      [this.isBroken, this.#failure] = [!preview && !failure, failure];
      this.#owesPreview ||= mayReplace || wasEdited;
      if (failure) return this.#checkAgain();
      this.#previewChanged(this.#owesPreview);
      this.#owesPreview = false;
    });
  }

  /** @param {string} text */
  edit(text) {
    if (text === this.source.text || this.signal.aborted) return;
    const variant = (this.preview ?? board.view?.game)?.gameData.variant;
    const { draftId } = this.source;
    this.#checkSoon();
    this.source.edit(text, variant ? titleOf(variant, _("variant")) : this.source.name);
    if (this.source.draftId === draftId) return;
    changeAddress(this.#address);
    this.#draw();
  }

  /** @param {string} name */
  rename(name) {
    this.source.rename(name);
    this.#draw();
  }

  /** Shows what another tab has done to the draft. */
  reloadDraft() {
    if (this.source.reload()) this.#checkSoon();
    this.#draw();
  }

  /** @param {FollowedFile | null} file */
  fileChanged(file) {
    this.#fileState = fileState(file);
    if (!file) return this.#draw();
    Object.assign(this.source, {
      text: file.text.replace(/\r\n?/g, "\n"),
      fileProblems: file.problems,
    });
    this.#isChecked = false;
  }

  #checkSoon() {
    this.#isChecked = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.ready(), CHECK_DELAY);
  }

  #checkAgain() {
    this.#isChecked = false;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.ready(), RETRY_MILLISECONDS);
    this.#draw();
  }

  /** A value that is refused is taken back, so that the form always shows what applies.
   * @param {string} name @param {Value | undefined} value */
  #setOption(name, value) {
    return this.#inTurn(async () => {
      const { [name]: _old, ...others } = this.options;
      const options = value === undefined ? others : { ...others, [name]: value };
      let refusal = "";
      try {
        const preview = await loadPreview(this.source, options, this.#seed);
        Object.assign(this, { preview, options });
        this.isBroken = false;
      } catch (error) {
        refusal = capitalise(/** @type {Error} */ (error).message);
      }
      if (this.signal.aborted) return;
      setText("refused-option", refusal);
      this.#previewChanged(!refusal);
    });
  }

  /** @param {boolean} mayReplace */
  #previewChanged(mayReplace) {
    if (this.preview) {
      drawNewGame(this.preview.gameData.variant, (name, value) => this.#setOption(name, value));
      const { has_random_start, variant } = this.preview.gameData;
      byId("secret-start").hidden = !(has_random_start && variant.has_secrets);
    }
    const isFree = mayReplace && !board.view?.game.isInProgress;
    if (isFree && !this.isBroken) this.showPreview();
    else if (isFree && !this.preview) showTab("editor");
    if (mayReplace && !board.view?.game.isRecord) changeAddress(this.#address);
    this.#draw();
  }

  /** Shows the start of a game. Its match is opened only when the first move is played. */
  showPreview() {
    if (!this.preview) return;
    const { gameData, rules, seed } = this.preview;
    const players = Object.fromEntries(gameData.variant.seats.map((seat) => [seat, "you"]));
    const game = new Game(gameData, async () => {
      const id = await openMatch({ ...rules, seed }, { players }, this.#listEntry());
      if (board.view?.game === game) changeAddress({ match: id }, true);
      return loadGame(id);
    });
    const before = board.view?.game;
    const address = { ...this.#address, match: "", game: "" };
    changeAddress(address, Boolean(before?.id || before?.isRecord));
    clearRecord();
    this.show(game);
  }

  /** @param {Game} game */
  show(game) {
    drawRules(game.gameData);
    board.show(game);
    this.#draw();
  }

  /** The rules for a new game or a playtest. Throws if there can be none. */
  async playableRules() {
    await this.ready();
    if (this.#failure) throw new Error(this.#failure);
    if (this.isBroken || !this.preview) {
      const problem = this.problems[0]?.text;
      throw new Error(_("The definition does not load: {problem}", { problem }));
    }
    const { disabled } = this.preview.gameData.variant;
    if (disabled) throw new Error(_("This variant is disabled: {reason}", { reason: disabled }));
    return this.preview.rules;
  }

  async startGame() {
    const refusal = byId("refused-option").textContent;
    const rules = await this.playableRules();
    // The user must first see that a value which was typed just now is not the one that applies.
    if (!refusal && byId("refused-option").textContent) return;
    const terms = chosenTerms();
    const { gameData } = this.preview ?? {};
    const isOnShow = board.view?.game.gameData === gameData && !board.view?.game.id;
    // Whoever knows the seed knows the whole start, with all that is hidden in it.
    const isAlone = Object.values(terms.players).every((player) => player === "you");
    const seed = isOnShow && (isAlone || !gameData?.variant.has_secrets) ? this.#seed : null;
    const match = await openMatch({ ...rules, seed }, terms, this.#listEntry());
    if (!this.signal.aborted) visit(linkTo({ ...this.#address, match }));
  }

  #listEntry() {
    const { kind, name } = this.source;
    const variant = this.preview?.gameData.variant;
    const own = variant ? titleOf(variant, name) : name;
    const title = kind === "draft" ? _("draft: {name}", { name }) : own;
    return { title, source: this.#address, changed: Date.now() };
  }

  #draw() {
    const { source, preview, isBroken } = this;
    const game = board.view?.game;
    const variant = (game ?? preview)?.gameData.variant;
    const draft = _("draft: {name}", { name: source.name });
    const labels = { installed: "", copy: _("edited rules"), draft };
    const label = source.kind === "file" ? source.name : labels[source.kind];
    showTitle(variant ? titleOf(variant) : source.name, label);
    const disabled = !isBroken && preview?.gameData.variant.disabled;
    for (const id of ["new-game-button", "run"]) inputById(id).disabled = isBroken || !!disabled;
    board.markAsStale((isBroken || !!this.#failure) && !game?.id && !game?.isRecord);
    byId("banner").replaceChildren(...this.#banner(game));
    byId("banner").classList.toggle("error", isBroken);
    drawEditor(this);
    showReportOn(this.subject);
  }

  /** What the user should know of the definition, whichever tab is open. @param {Game} [game] */
  #banner(game) {
    const parts = this.#fileState ? [make("p", {}, this.#fileState)] : [];
    if (this.#failure) {
      const text = _("The rules cannot be checked just now. The page will try again by itself.");
      const reason = capitalise(this.#failure).replace(/(?<![.。])$/, ".");
      return [...parts, make("p", {}, sentences(reason, text))];
    }
    if (this.isBroken) {
      const { line, text: problem = "" } = this.problems.find((each) => !each.warning) ?? {};
      const text = line
        ? _("Line {line}: {problem}", { line, problem })
        : _("The definition does not load: {problem}", { problem });
      return [...parts, make("p", {}, text)];
    }
    const [old, now] = [game, this.preview].map((each) => each?.gameData.variant.fingerprint);
    if (!old || !now || old === now || this.source.kind === "copy") return parts;
    const text = sentences(
      _("The game on the board keeps the rules that it began with."),
      game?.isRecord ? "" : _("It stays in your list of games."),
    );
    return [
      ...parts,
      make("p", {}, text),
      button(_("Show the new rules"), () => this.showPreview()),
    ];
  }
}
