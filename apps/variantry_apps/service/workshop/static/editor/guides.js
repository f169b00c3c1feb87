// Short guides to the small languages inside a definition: moves, zones and conditions.

import { make, withCode } from "../support/dom.js";

export const MOVE_EXAMPLES = {
  K: "a king",
  Q: "a queen",
  R: "a rook",
  B: "a bishop",
  N: "a knight",
  BN: "a bishop and a knight in one",
  fmWfcF: "a pawn",
  nN: "a knight that can be blocked",
  R4: "a rook that goes up to 4 cells",
};

export const ZONE_EXAMPLES = {
  "*": "the whole board",
  own1: "a side's first rank",
  far1: "a side's last rank",
  "d4:e5": "a rectangle",
};

const MOVES = {
  "`W` `F` `K`": "One step: straight, diagonal, or either.",
  "`R` `B` `Q`": "Any distance: straight, diagonal, or either.",
  "`N` `C` `Z`": "A leap of 2 by 1, 3 by 1, or 3 by 2.",
  "`D` `A` `H` `G`": "A leap of 2 straight, 2 diagonal, 3 straight, or 3 diagonal.",
  "`(4,1)`": "Any other leap.",
  "`BN`": "Either of two ways to move.",
  "`NN` `R4`": "The same leap again and again, or at most 4 times.",
  "`mW` `cF`": "It only moves, or it only captures.",
  "`f` `b` `l` `r`": "Before a capital: only forward, backward, left or right.",
  "`v` `s`": "Only forward and backward, or only sideways.",
  "`nN` `jD`": "A piece in the way blocks the leap, or is needed for it.",
  "`i` `e`": "Only from its starting cell, or capturing en passant.",
  "`pR` `gQ`": "It hops over one piece. These need the rule `screens`.",
  "`afsW`": "`a` begins another leg: here a straight step, and then a diagonal one.",
};

const ZONES = {
  "`e4 d5`": "Those cells.",
  "`d4:e5`": "The rectangle with those corners.",
  "`a*` `*8` `*`": "A file, a rank, or the whole board.",
  "`own2` `far1`": "A rank, counted from the side's own edge or from the opposite one.",
  "`hill`": "The zone of that name in `[zones]`.",
  "`a*&own1`": "The cells that are in both parts.",
  "`own1 !e*`": "The first part, without the cells of the second.",
};

const CONDITIONS = {
  "`own` `rook`": "A set of cells: those of your pieces, or of all rooks.",
  "`a & b`": "The cells that are in both sets. A set is true if it has any cell.",
  "`a | b`": "The cells that are in either set.",
  "`a - b`": "The cells of the first set that are not in the second.",
  "`~a`": "All other cells.",
  "`'d4:e5'`": "A zone, in single quotes.",
  "`count(a) > 2`": "Numbers can be compared.",
  "`and` `or` `not`": "These work on what is true or false.",
};

/** @param {string} title @param {Record<string, string>} rows */
const guide = (title, rows) =>
  make(
    "section",
    { className: "guide" },
    make("h3", {}, title),
    make(
      "dl",
      {},
      ...Object.entries(rows).flatMap(([example, meaning]) => [
        make("dt", {}, ...withCode(example)),
        make("dd", {}, ...withCode(meaning)),
      ]),
    ),
  );

export const movesGuide = () => guide("How to write moves", MOVES);
export const conditionsGuide = () => guide("How to write a condition", CONDITIONS);
export const zonesGuide = () => guide("How to write a zone", ZONES);

/** The schema calls both moves and zones plain text, so its words are all that we can go by.
 * @param {Key} key */
export const takesMoves = (key) => key.about.includes("Betza") || "betza" in key.keys;

/** @param {Key} key @param {string[]} path */
export const takesZone = (key, path) =>
  path[0] === "zones" ||
  (key.types.includes("string") && /^(A|The) zone\b/.test(key.about)) ||
  path.at(-1) === "zone";
