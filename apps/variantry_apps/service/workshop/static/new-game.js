// The "New game" form, which creates a match on the service.

import { byId, capitalise, inputById, make, withSpaces } from "./dom.js";
import { invitation, saveSeats } from "./seat-tokens.js";
import { requestJson } from "./service.js";

/** @type {Record<string, object | null>} */
const CLOCKS = {
  None: null,
  "3 min + 2 s": { main: 180, increment: 2 },
  "10 min + 5 s": { main: 600, increment: 5 },
  "30 min + 20 s": { main: 1800, increment: 20 },
  "30 s a move": { per_move: 30 },
  "10 min, then 5 × 30 s": { main: 600, periods: 5, period: 30 },
};

export class NewGameForm {
  /** Only the options that the user has set, because one option's default may depend on another.
   * @type {Record<string, Value>} */
  options = {};

  /** @param {() => unknown} onchange Called when an option has changed. */
  constructor(onchange) {
    this.onchange = onchange;
    byId("clock").append(...Object.keys(CLOCKS).map((name) => make("option", {}, name)));
    byId("opponent").onchange = () => this.#hideUnused();
    this.#hideUnused();
  }

  /** @param {Variant} variant */
  show({ sides, options }) {
    const seat = inputById("seat").value;
    const choices = sides.map((value) =>
      make("option", { value, selected: value === seat }, capitalise(value)),
    );
    byId("seat").replaceChildren(...choices);
    const focused = document.activeElement?.getAttribute("name");
    byId("options").replaceChildren(
      ...Object.entries(options).map((each) => this.#control(...each)),
    );
    for (const control of byId("options").querySelectorAll("input, select")) {
      if (control instanceof HTMLElement && control.getAttribute("name") === focused)
        control.focus();
    }
  }

  /** @param {string} name @param {VariantOption} option */
  #control(name, option) {
    const value = this.options[name] ?? option.default;
    const choices = option.choices ?? (typeof value === "boolean" ? [false, true] : null);
    const isNumber = typeof value === "number";
    const control = choices
      ? make("select", {}, ...choices.map((each) => make("option", {}, String(each))))
      : make("input", { type: isNumber ? "number" : "text", step: "any" });
    control.name = name;
    control.value = String(value ?? "");
    control.onchange = () => {
      const typed = control.value;
      const number = typed.trim() && Number.isFinite(Number(typed)) ? Number(typed) : typed;
      if (typed) this.options[name] = choices?.find((each) => String(each) === typed) ?? number;
      else delete this.options[name];
      return this.onchange();
    };
    return make(
      "label",
      { title: option.description ?? "" },
      capitalise(withSpaces(name)),
      control,
    );
  }

  #hideUnused() {
    const opponent = inputById("opponent").value;
    byId("seat").parentElement?.toggleAttribute("hidden", opponent === "self");
    byId("level").parentElement?.toggleAttribute("hidden", opponent !== "bot");
  }

  /**
   * @param {object} start The rules, options and seed.
   * @param {string[]} sides
   * @returns {Promise<string>} The match's id.
   */
  async openMatch(start, sides, opponent = inputById("opponent").value) {
    const seat = inputById("seat").value;
    const other = sides.find((side) => side !== seat) ?? "";
    const clock = CLOCKS[inputById("clock").value];
    const { id, tokens } = await requestJson("v1/matches", {
      ...start,
      clock: clock && { ...clock, wait: true },
      bots: opponent === "bot" ? { [other]: { level: Number(inputById("level").value) } } : {},
    });
    saveSeats(id, {
      tokens: opponent === "self" ? tokens : { [seat]: tokens[seat] },
      invitation: opponent === "friend" ? invitation(id, other, tokens[other]) : "",
    });
    return id;
  }
}
