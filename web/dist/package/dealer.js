module.exports = require("./talefold.js").Dealer;
