// Hosts the minimal deck-builder on boardgame.io's own server, with its default store, which is only in memory.
//
// Usage, from this folder, after `npm ci`: node boardgame_server.cjs
// Prints its address.
const http = require("node:http");
const { Server } = require("boardgame.io/server");
const game = require("./deck_builder.cjs");

const hidden = (cards) => cards.length;

function playerView({ G, playerID }) {
  const seen = (player, seat) => ({
    ...player,
    deck: hidden(player.deck),
    hand: `${seat}` === playerID ? player.hand : [],
  });
  return { ...G, heroes: hidden(G.heroes), players: G.players.map(seen) };
}

// It has no setting for the address, and would listen on all of them.
const { listen } = http.Server.prototype;
http.Server.prototype.listen = function (port, ready) {
  return listen.call(this, port, "127.0.0.1", ready);
};

Server({ games: [{ ...game, name: "deck", playerView }], origins: [] })
  .run(0)
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}/`));
