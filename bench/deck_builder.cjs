// A minimal deck-builder for boardgame.io: draw, play, buy, fight, end the turn.
const hero = (cost, recruit, attack) => ({ cost, recruit, attack });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function draw(player, random) {
  while (player.hand.length < 6) {
    if (player.deck.length === 0) player.deck = random.Shuffle(player.discard.splice(0));
    player.hand.push(player.deck.pop());
  }
}

const game = {
  disableUndo: true,
  setup({ random }) {
    const starters = () => random.Shuffle(many(12, (index) => (index < 8 ? hero(0, 1, 0) : hero(0, 0, 1))));
    const players = many(2, () => ({ deck: starters(), hand: [], played: [], discard: [] }));
    for (const player of players) draw(player, random);
    const heroes = random.Shuffle(many(70, (index) => hero(2 + (index % 5), index % 3, 1 + (index % 4))));
    return { players, hq: heroes.splice(0, 5), heroes, recruit: 0, attack: 0, tactics: 4 };
  },
  moves: {
    play({ G, playerID }, index) {
      const [card] = G.players[playerID].hand.splice(index, 1);
      G.players[playerID].played.push(card);
      G.recruit += card.recruit;
      G.attack += card.attack;
    },
    buy({ G, playerID }, index) {
      G.recruit -= G.hq[index].cost;
      G.players[playerID].discard.push(G.hq[index]);
      G.hq[index] = G.heroes.pop();
    },
    fight({ G }) {
      G.attack -= 8;
      G.tactics -= 1;
    },
    end({ G, playerID, random, events }) {
      const player = G.players[playerID];
      player.discard.push(...player.hand.splice(0), ...player.played.splice(0));
      draw(player, random);
      G.recruit = G.attack = 0;
      events.endTurn();
    },
  },
  endIf: ({ G, ctx }) => G.tactics === 0 || G.heroes.length === 0 || ctx.turn > 30,
};

module.exports = game;
