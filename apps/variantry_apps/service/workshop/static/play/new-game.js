// The "New game" dialog: who plays each side, the clock and the variant's options.

import {
  byId,
  inputById,
  make,
  replaceKeepingFocus,
} from "../../../component/static/support/dom.js";
import { _, ngettext } from "../../../component/static/support/language.js";
import { requestJson } from "../../../component/static/support/service.js";
import { asTitle, sideName } from "../../../component/static/support/words.js";
import { keepGame } from "../storage/games.js";
import { valueInWords } from "../support/words.js";

/** @typedef {{players: BySide<string>, clock?: object | null, level?: number}} Terms */

const CLOCKS = [
  null,
  { main: 180, increment: 2 },
  { main: 600, increment: 5 },
  { main: 1800, increment: 20 },
  { per_move: 30 },
  { main: 600, per_move: 60 },
  { main: 600, periods: 5, period: 30 },
  { days: 3 },
];

/** @param {(typeof CLOCKS)[number]} clock */
function clockName(clock) {
  if (!clock) return _("No clock");
  const { main = 0, increment, per_move, periods, period = 0, days } = clock;
  const [minutes, seconds] = [main / 60, increment ?? per_move ?? period];
  if (increment) return _("{minutes} min + {seconds} s", { minutes, seconds });
  if (periods)
    return _("{minutes} min, then {periods} × {seconds} s", { minutes, periods, seconds });
  if (days) return ngettext("{n} day a move", "{n} days a move", days);
  if (!minutes) return _("{seconds} s a move", { seconds });
  return _("{minutes} min, at most {seconds} s a move", { minutes, seconds });
}

const playerFields = () => [...byId("players").querySelectorAll("select")];

function showLevel() {
  const hasBot = playerFields().some((field) => field.value === "bot");
  byId("level").parentElement?.toggleAttribute("hidden", !hasBot);
}

export function bindNewGame() {
  byId("clock").append(
    ...CLOCKS.map((clock, index) => make("option", { value: `${index}` }, clockName(clock))),
  );
  byId("players").onchange = showLevel;
}

/**
 * @param {Variant} variant Its options' defaults are the values that now apply.
 * @param {(name: string, value: Value | undefined) => unknown} onchange
 */
export function drawNewGame({ seats: sides, options }, onchange) {
  const before = playerFields().map((field) => field.value);
  const kinds = { you: _("You"), bot: _("The bot"), friend: _("A friend") };
  const players = sides.map((side, index) => {
    const choices = Object.entries(kinds).map(([value, text]) => make("option", { value }, text));
    const field = make("select", { name: `player-${side}` }, ...choices);
    field.value = (before.length === sides.length && before[index]) || (index ? "bot" : "you");
    return make("label", {}, sideName(side), field);
  });
  replaceKeepingFocus(byId("players"), players);
  replaceKeepingFocus(
    byId("options"),
    Object.entries(options).map(([name, option]) =>
      optionField(name, option, (value) => onchange(name, value)),
    ),
  );
  showLevel();
}

/** @param {string} name @param {VariantOption} option
 * @param {(value: Value | undefined) => unknown} onchange */
function optionField(name, option, onchange) {
  const type = option.type ?? typeof option.default;
  const choices = option.choices?.length ? option.choices : type === "boolean" ? [false, true] : [];
  const isNumber = ["number", "integer"].includes(type);
  const field = choices.length
    ? make(
        "select",
        { name },
        ...choices.map((each) => make("option", { value: `${each}` }, valueInWords(each))),
      )
    : make("input", { name, type: isNumber ? "number" : "text", step: "any" });
  field.value = String(option.default ?? "");
  field.onchange = () => {
    const { value } = field;
    if (!value) return onchange(undefined);
    return onchange(choices.find((each) => `${each}` === value) ?? (isNumber ? +value : value));
  };
  return make("label", {}, asTitle(name), field, make("small", {}, option.description ?? ""));
}

/** @returns {Terms} */
export function chosenTerms() {
  const players = playerFields().map(({ name, value }) => [name.replace("player-", ""), value]);
  if (!players.some(([, player]) => player === "you")) {
    throw new Error(_("Choose a side for yourself."));
  }
  const [clock, level] = ["clock", "level"].map((id) => Number(inputById(id).value));
  return { players: Object.fromEntries(players), clock: CLOCKS[clock], level };
}

/**
 * @param {object} start The rules, with any options and seed.
 * @param {Terms} terms
 * @param {Partial<KeptGame>} entry What the list of the user's games needs.
 * @returns {Promise<string>} The match's id.
 */
export async function openMatch(start, { players, clock, level }, entry) {
  const sidesOf = (/** @type {string} */ player) =>
    Object.keys(players).filter((side) => players[side] === player);
  const hasFriend = sidesOf("friend").length > 0;
  const { id, tokens } = await requestJson("v1/matches", {
    ...start,
    clock: clock && { ...clock, wait: true },
    policy: { wait_for_seats: hasFriend, presence: hasFriend },
    bots: Object.fromEntries(sidesOf("bot").map((side) => [side, { level }])),
  });
  const tokensOf = (/** @type {string} */ player) =>
    Object.fromEntries(sidesOf(player).map((side) => [side, tokens[side]]));
  keepGame(id, { ...entry, tokens: tokensOf("you"), invited: tokensOf("friend") });
  return id;
}
