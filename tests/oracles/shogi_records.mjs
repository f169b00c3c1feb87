// Plays seeded games with shogiops. Prints each as a Japanese record, with the board at its end.
const [folder, rules, games, plies] = process.argv.slice(2);
const home = `${folder}/node_modules/shogiops/dist`;
const { initialSfen, makeSfen, parseSfen } = await import(`${home}/sfen.js`);
const { makeJapaneseMoveOrDrop } = await import(`${home}/notation/japanese.js`);
const { makeKifHeader, makeKifMoveOrDrop } = await import(`${home}/notation/kif.js`);
const { secondLionStepDests } = await import(`${home}/variant/chushogi.js`);

let seed = 1;
function pick(list) {
  seed = (seed * 48271) % 2147483647;
  return list[seed % list.length];
}

function legalMoves(position) {
  const moves = [];
  for (const [from, targets] of position.allMoveDests()) {
    for (const to of targets) {
      moves.push({ from, to }, { from, to, promotion: true });
      for (const last of rules === "chushogi" ? secondLionStepDests(position, from, to) : []) {
        moves.push({ from, midStep: to, to: last });
      }
    }
  }
  for (const [piece, targets] of position.allDropDests()) {
    moves.push(...[...targets].map((to) => ({ role: piece.split(" ")[1], to })));
  }
  return moves.filter((move) => position.isLegal(move));
}

for (let game = 0; game < games; game++) {
  const position = parseSfen(rules, initialSfen(rules)).unwrap();
  const lines = [makeKifHeader(position)];
  for (let ply = 1; ply <= plies && !position.isEnd(); ply++) {
    const move = pick(legalMoves(position));
    if (rules === "standard") {
      lines.push("△▲"[ply % 2] + makeJapaneseMoveOrDrop(position, move));
    } else {
      const steps = makeKifMoveOrDrop(position, move).split("\n");
      lines.push(...steps.map((step) => `${ply} ${step}`));
    }
    position.play(move);
  }
  console.log(JSON.stringify([lines.join("\n"), makeKifHeader(position), makeSfen(position)]));
}
