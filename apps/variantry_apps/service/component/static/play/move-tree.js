// The positions of a game as a tree. In the list, a position comes before all that follow from it,
// and the main line comes before the variations. A match has only a main line.

/** @param {PositionView[]} positions @param {number} index */
export const parentOf = (positions, index) => positions[index].parent ?? index - 1;

/** The next position of the same line, or this one at its end.
 * @param {PositionView[]} positions @param {number} index */
export const nextOf = (positions, index) =>
  positions[index + 1] && parentOf(positions, index + 1) === index ? index + 1 : index;

/** @param {PositionView[]} positions @param {number} index */
export function endOfLine(positions, index) {
  let end = index;
  while (nextOf(positions, end) !== end) end++;
  return end;
}

/** The positions after each move that one side has made in a row, up to this one.
 * @param {PositionView[]} positions @param {number} index */
export function lastTurn(positions, index) {
  const [turn, side] = [[positions[index]], positions[index].last_move?.side];
  for (let at = parentOf(positions, index); side && positions[at]?.last_move?.side === side; ) {
    turn.push(positions[at]);
    at = parentOf(positions, at);
  }
  return turn;
}

/**
 * For each position, the move that led to it: its number, and the index of its side. That is -1 if
 * no side has had a turn, as when one leaves. `others` are the moves that were tried in its place.
 * @param {PositionView[]} positions
 * @param {GameData} gameData
 */
export function numberedMoves(positions, { variant: { sides }, first_number, counts_plies }) {
  const first = sides.indexOf(positions[0].turn);
  const pliesBefore = first_number > 1 ? (first_number - 1) * sides.length + first : 0;
  const start = { number: counts_plies ? pliesBefore : first_number, side: -1, lastSide: first };
  const moves = [{ ...start, others: /** @type {number[]} */ ([]) }];
  for (let index = 1; index < positions.length; index++) {
    const [parent, move] = [parentOf(positions, index), positions[index].last_move];
    const isTurn = move ? move.tag !== "out" : positions[index].is_partial;
    const side = isTurn ? sides.indexOf(move?.side ?? positions[parent].turn) : -1;
    const { number, lastSide } = moves[parent];
    const isNext = side >= 0 && (counts_plies || side < lastSide);
    moves.push({
      number: number + Number(isNext),
      side,
      lastSide: side < 0 ? lastSide : side,
      others: [],
    });
    if (parent !== index - 1) moves[parent + 1].others.push(index);
  }
  return moves;
}
