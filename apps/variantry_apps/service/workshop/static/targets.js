// Finding the moves that a click can mean. A position's `targets[source][cell]` lists the moves
// from a source to a cell. A source is a cell, or "@" and a letter for a piece that is put on.

/** The pieces in a side's hand, each with its source in `targets`.
 * @param {Variant} variant @param {PositionView} position @param {string} side */
export function piecesInHand(variant, position, side) {
  return Object.entries(position.info.hands?.[side] ?? {}).flatMap(([name, count]) => {
    const found = Object.entries(variant.tokens).find(
      ([, piece]) => piece.name === name && piece.side === side,
    );
    return found ? [{ name, count, token: found[0], source: `@${found[1].letter}` }] : [];
  });
}

/** For each cell, the moves that place a new piece there, as in Go. They need only one click.
 * @param {Variant} variant @param {PositionView} position */
export function placingMoves(variant, position) {
  const hand = piecesInHand(variant, position, position.turn).map((piece) => piece.source);
  /** @type {Record<string, string[]>} */
  const moves = {};
  for (const [source, cells] of Object.entries(position.targets)) {
    if (!source.startsWith("@") || hand.includes(source)) continue;
    for (const [cell, each] of Object.entries(cells))
      moves[cell] = [...(moves[cell] ?? []), ...each];
  }
  return moves;
}

/** The moves that cannot be clicked on the board, such as a pass.
 * @param {PositionView} position */
export function otherMoves(position) {
  const onBoard = new Set(
    Object.entries(position.targets).flatMap(([source, cells]) =>
      Object.entries(cells).flatMap(([cell, moves]) => (cell === source ? [] : moves)),
    ),
  );
  return position.legal_moves.filter((move) => !onBoard.has(move));
}

/** The text of an illegal move. It is sent anyway, so that the service can say why it is illegal.
 * @param {Record<string, string[]>} movesByCell
 * @param {string | null} source @param {string} cell */
export function illegalMoveText(movesByCell, source, cell) {
  if (source) return source.startsWith("@") ? `${source.slice(1)}@${cell}` : source + cell;
  const [example] = Object.entries(movesByCell);
  return example ? example[1][0].replace(example[0], cell) : null;
}
