// Times random play of a minimal deck-builder on boardgame.io.
//
// Usage, from this folder, after `npm ci`: node boardgame_peer.cjs GAMES
// Prints the moves made in a second of CPU time.
const { Client } = require("boardgame.io/client");
const game = require("./deck_builder.cjs");

function legalMoves({ G, ctx }) {
  const plays = G.players[ctx.currentPlayer].hand.map((_, index) => ["play", index]);
  const buys = G.hq.flatMap((card, index) => (card.cost <= G.recruit ? [["buy", index]] : []));
  return [...plays, ...buys, ...(G.attack >= 8 ? [["fight"]] : []), ["end"]];
}

let moves = 0;
const before = process.cpuUsage();
for (let seed = 0; seed < Number(process.argv[2]); seed++) {
  const client = Client({ game: { ...game, seed }, numPlayers: 2, debug: false });
  for (let state = client.getState(); !state.ctx.gameover; state = client.getState(), moves++) {
    const legal = legalMoves(state);
    const [name, index] = legal[Math.floor(Math.random() * legal.length)];
    client.moves[name](index);
  }
}
const { user, system } = process.cpuUsage(before);
console.log(moves / ((user + system) / 1e6));
