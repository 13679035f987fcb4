module.exports = require("./talefold.js").FakeCarder;
