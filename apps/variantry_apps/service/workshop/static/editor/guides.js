// Short guides to the small languages inside a definition: starts, moves, zones and conditions.

import { make, withCode } from "../../../component/static/support/dom.js";
import { _ } from "../../../component/static/support/language.js";

export const moveExamples = () => ({
  K: _("a king"),
  Q: _("a queen"),
  R: _("a rook"),
  B: _("a bishop"),
  N: _("a knight"),
  BN: _("a bishop and a knight in one"),
  fmWfcF: _("a pawn"),
  nN: _("a knight that can be blocked"),
  R4: _("a rook that goes up to 4 cells"),
});

export const zoneExamples = () => ({
  "*": _("the whole board"),
  own1: _("a side's first rank"),
  far1: _("a side's last rank"),
  "d4:e5": _("a rectangle"),
});

const moves = () => ({
  "`W` `F` `K`": _("One step: straight, diagonal, or either."),
  "`R` `B` `Q`": _("Any distance: straight, diagonal, or either."),
  "`N` `C` `Z`": _("A leap of 2 by 1, 3 by 1, or 3 by 2."),
  "`D` `A` `H` `G`": _("A leap of 2 straight, 2 diagonal, 3 straight, or 3 diagonal."),
  "`(4,1)`": _("Any other leap."),
  "`BN`": _("Either of two ways to move."),
  "`NN` `R4`": _("The same leap again and again, or at most 4 times."),
  "`mW` `cF`": _("It only moves, or it only captures."),
  "`f` `b` `l` `r`": _("Before a capital: only forward, backward, left or right."),
  "`v` `s`": _("Only forward and backward, or only sideways."),
  "`nN` `jD`": _("A piece in the way blocks the leap, or is needed for it."),
  "`i` `e`": _("Only from its starting cell, or capturing en passant."),
  "`pR` `gQ`": _("It hops over one piece. These need the rule `screens`."),
  "`afsW`": _("`a` begins another leg: here a straight step, and then a diagonal one."),
});

const zones = () => ({
  "`e4 d5`": _("Those cells."),
  "`d4:e5`": _("The rectangle with those corners."),
  "`a*` `*8` `*`": _("A file, a rank, or the whole board."),
  "`own2` `far1`": _("A rank, counted from the side's own edge or from the opposite one."),
  "`hill`": _("The zone of that name in `[zones]`."),
  "`a*&own1`": _("The cells that are in both parts."),
  "`own1 !e*`": _("The first part, without the cells of the second."),
});

const starts = () => ({
  "`4k3/8/8/8/8/8/PP6/R3K3`": _(
    "An example for chess. It lists the ranks from the top, with `/` between them.",
  ),
  "`R3K3`": _("One rank, from the left: a rook, 3 empty cells, a king, and 3 empty cells."),
  "`K` `k`": _(
    "The `letter` of a piece: a capital for the first side, and a small one for the second.",
  ),
  "`rK`": _("With more than two sides, the side's letter comes first. This is the king of red."),
  "`*` `|`": _("A hole in the board, and the end of a layer."),
  "`[Qn]`": _("Directly after the board: the pieces that start in hand."),
  "`b`": _("After a space: the letter of the side that moves first. The first side needs none."),
  "`b KQkq`": _("Once you name a side, also list the rights to castle, or else there are none."),
});

const conditions = () => ({
  "`own` `rook`": _("A set of cells: those of your pieces, or of all rooks."),
  "`a & b`": _("The cells that are in both sets. A set is true if it has any cell."),
  "`a | b`": _("The cells that are in either set."),
  "`a - b`": _("The cells of the first set that are not in the second."),
  "`~a`": _("All other cells."),
  "`'d4:e5'`": _("A zone, in single quotes."),
  "`count(a) > 2`": _("Numbers can be compared."),
  "`and` `or` `not`": _("These work on what is true or false."),
});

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

export function startGuide() {
  const section = guide(_("How to write a start"), starts());
  section.firstChild?.after(
    make("p", {}, _("To have it written for you, press “Set up the board”.")),
  );
  section.classList.add("long-examples");
  return section;
}

export const movesGuide = () => guide(_("How to write moves"), moves());
export const conditionsGuide = () => guide(_("How to write a condition"), conditions());
export const zonesGuide = () => guide(_("How to write a zone"), zones());

/** The schema calls both moves and zones plain text, so its words are all that we can go by.
 * @param {Key} key */
export const takesMoves = (key) => key.about.includes("Betza") || "betza" in key.keys;

/** @param {Key} key @param {string[]} path */
export const takesZone = (key, path) =>
  path[0] === "zones" ||
  (key.types.includes("string") && /^(A|The) zone\b/.test(key.about)) ||
  path.at(-1) === "zone";
