import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { promisify } from "node:util";
import Ajv from "ajv/dist/2020.js";
import { assertAccessible, button, DESKTOP, folderOf, newPage, opened, PHONE, sees, serving } from "./harness.js";

const MANUAL = ["reference/hosting.md", "programmers/http-api.md"]
  .map((page) => readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8"))
  .join("");
const NGINX = ["nginx", "/usr/sbin/nginx"].find((path) => !spawnSync(path, ["-v"]).error);
const NAME = "<img src=x onerror=f()>";

/** A short game, in which each hand makes everyone answer once. */
const CARDS = `(hero-set "Set" "") (make-hero "Hire" "" 9 30 "" id)
(make-hero "Toast" "" 0 0 "" (. (as-starter 12) (add-attack 1) (add-play-effect
  @(guard (== 0 (length played-this-turn))
    (concurrently (map (fn [p] (player-choose-yesno p "Raise a glass?" noop noop)) all-players))))))
(make-mastermind "The Host" "" 6 1 (. ${[1, 2, 3, 4, 5].map((n) => `(add-tactic "Secret ${n}" "" @noop)`).join(" ")}))
(make-scheme "Calm" 0 "" (. (set-count "strikes" (fn [n] 0)) (set-count "bystanders" (fn [n] 0))))`;

const example = (label) => MANUAL.split(`\`\`\`${label}\n`)[1].split("```")[0];
const versionOf = async (page) => Number(await page.locator(".tabletop").getAttribute("data-turn"));
const reaches = (page, version) => page.locator(`.tabletop[data-turn="${version}"]`).waitFor();

async function hosting(t, folder = folderOf({ "cards.lisp": CARDS }), port = "0") {
  return { folder, ...(await serving(t, folder, ["serve", ".", "--db", "tables.db"], port)) };
}

async function linkFrom(host, name) {
  await button(host, name).click();
  const link = await host.getByLabel("Link", { exact: true }).inputValue();
  await host.locator(".invitation").getByLabel("Close").click();
  return link;
}

/** Checks a value against a schema of the server's own OpenAPI file. */
async function describedBy(address) {
  const ajv = new Ajv({ strict: false }).addSchema(await (await fetch(`${address}api/openapi.json`)).json(), "api");
  return (pointer, value) => {
    const fits = ajv.getSchema(`api#/${pointer}`);
    assert.ok(fits(value), `${pointer}: ${ajv.errorsText(fits.errors)}`);
  };
}

/** A way to the server that can be cut, as a phone's is in a tunnel. */
async function tunnelTo(t, address) {
  const tunnel = { isOpen: true, losesReplies: false, ends: new Set() };
  const server = createServer((near) => {
    if (!tunnel.isOpen) return near.destroy();
    const far = connect(new URL(address).port, "127.0.0.1");
    for (const end of [near, far])
      tunnel.ends.add(end.on("error", () => {}).on("close", () => near.destroy() && far.destroy()));
    near.pipe(far);
    far.on("data", (data) => tunnel.losesReplies || near.write(data));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    Object.assign(tunnel, { isOpen: false, losesReplies: false });
    for (const end of tunnel.ends) end.destroy();
  };
  t.after(() => cut() ?? server.close());
  return Object.assign(tunnel, { cut, address: `http://127.0.0.1:${server.address().port}/` });
}

test("three people play to the end while a fourth watches, and one drops out and comes back", async (t) => {
  const { address } = await hosting(t);
  const [tunnel, assertFits] = [await tunnelTo(t, address), await describedBy(address)];
  const pages = [await newPage(t), await newPage(t, PHONE), await newPage(t), await newPage(t)];
  const [host, phone, third, spectator] = pages;
  const heard = pages.map((page) => {
    const messages = [];
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => messages.push(JSON.parse(payload))));
    return messages;
  });
  await host.goto(address);
  await host.getByRole("radio", { name: "3" }).check();
  await assertAccessible(host);
  await button(host, "Make a table").click();
  await host.getByLabel("Your name").fill("Ada");
  await assertAccessible(host);
  await phone.goto((await linkFrom(host, "Invite to seat 2")).replace(address, tunnel.address));
  await third.goto(await linkFrom(host, "Invite to seat 3"));
  await spectator.goto(await linkFrom(host, "Invite to watch"));
  await phone.getByLabel("Your name").fill(NAME);
  for (const page of [phone, third, host]) await button(page, "Play").click();
  await sees(spectator, /Ada. is playing/);

  const players = [host, phone, third];
  const wishes = [".asking .button", ".enemies .offered", ".hand .offered", '[aria-keyshortcuts="E"]'];
  for (let version = 1, hasDropped = false; ; version++) {
    await Promise.all(pages.map((page) => reaches(page, version)));
    if (await host.locator(".table-ending").count()) break;
    const asked = await Promise.all(players.map((page) => page.locator(".controls .button").count()));
    const page = players[asked.findLastIndex(Boolean)];
    const counts = await Promise.all(wishes.map((wish) => page.locator(wish).count()));
    const drops = page === phone && counts[2] > 0 && !hasDropped;
    tunnel.losesReplies = drops;
    await page.locator(wishes[counts.findIndex(Boolean)]).first().click();
    if (!drops) continue;
    // Its choice has got through, but it does not know that, and so sends it again.
    await reaches(host, version + 1);
    tunnel.cut();
    await sees(phone, "Reconnecting…");
    await host.locator(".seat.away").waitFor();
    assert.equal(await phone.locator(".offered").count(), 0);
    [tunnel.isOpen, hasDropped] = [true, true];
  }
  for (const page of pages) {
    assert.equal(await page.locator(".table-ending h2").textContent(), "Victory");
    assert.match(
      await page.locator(".table-ending").textContent(),
      /Ada. scores 2.*<img src=x onerror=f\(\)>. scores 2/,
    );
    assert.equal(await page.locator("img").count(), 0);
  }
  await assertAccessible(phone);
  assert.equal(await button(spectator, "Play again").count(), 0);
  assert.ok(heard[1].filter(({ board }) => board?.cards).length > 1, "the phone was sent the whole table again");

  for (const [seat, messages] of heard.entries()) {
    const taken = new Set();
    for (const message of messages) {
      assertFits("components/schemas/Message", message);
      const arrivals = message.board?.splices?.map(({ pile, insert }) => [pile, insert]);
      for (const [pile, cards] of arrivals ?? Object.entries(message.board?.cards ?? {})) {
        const isSecret = /deck$|hand$/.test(pile) && pile !== `player-${seat}-hand`;
        if (isSecret)
          assert.deepEqual(
            cards,
            cards.map(() => ({ visible: "Hidden" })),
          );
        if (pile.endsWith("victory")) for (const { name } of cards) taken.add(name);
      }
      for (const tactic of JSON.stringify(message).match(/Secret \d/g) ?? []) assert.ok(taken.has(tactic), tactic);
    }
    assert.equal(taken.size, 5);
  }
  const last = await versionOf(host);
  for (const page of players) await button(page, "Play again").click();
  await reaches(spectator, last + 1);
  assert.doesNotMatch(await host.locator(".side .log").textContent(), /scores/);
});

test("a page outlasts the server, a bot stands in, and the lobby leads back to the table", async (t) => {
  const first = await hosting(t);
  const page = await opened(t, first.address);
  await button(page, "Make a table").click();
  await button(page, "Bot in seat 2").click();
  await button(page, "Play").click();
  await button(page, "End turn").click();
  await first.stop();
  await sees(page, "Reconnecting…");
  await hosting(t, first.folder, new URL(first.address).port);
  await button(page, "End anyway").click();
  await button(page, "Yes").click();
  assert.match(await page.locator(".side .log").textContent(), /Turn 2: Player 2.*plays Toast/);

  await page.getByRole("link", { name: "Lobby" }).click();
  await page.getByRole("link", { name: "Player 1 and a bot against The Host" }).click();
  await page.locator(".hand .face").first().waitFor();
  await page.goto(page.url().replace(/#.*/, "#wrong"));
  await sees(page, "That token holds no seat here.");
  await page.goto(`${first.address}t/nothing`);
  await sees(page, "There is no such table.");
  await assertAccessible(page);
});

test("the host picks villains and replaces a link, a move is taken back, and a card that is being read stays", async (t) => {
  const cards = `(hero-set "Set" "") ${[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `(make-hero "Hire ${n}" "" 0 1 "" id)`).join("")}
    (make-hero "Club" "" 0 0 "" (. (as-starter 12) (add-attack 6)))
    ${["Mice", "Rats", "Voles"].map((name) => `(villain-group "${name}") (make-villain "One of the ${name}" 9 1 200 id)`).join("")}
    (make-mastermind "The Host" "" 6 1 (add-tactic "Secret" "" @noop)) ${CARDS.slice(CARDS.indexOf("(make-scheme"))}`;
  const { address } = await hosting(t, folderOf({ "cards.lisp": cards }));
  const [host, friend] = [await opened(t, address), await newPage(t, PHONE)];
  for (const group of ["Rats", "Voles"]) await host.getByLabel(group, { exact: true }).check();
  const [making] = await Promise.all([host.waitForRequest("**/api/tables"), button(host, "Make a table").click()]);
  assert.deepEqual(making.postDataJSON().villains, ["Rats", "Voles"]);
  await friend.goto(await linkFrom(host, "Invite to seat 2"));
  await button(host, "Bot in seat 2").waitFor({ state: "detached" });
  await button(host, "Invite to seat 2").click();
  await button(host, "Make a new link").click();
  await sees(friend, "ask the host for a new link");
  await sees(host, "The old one no longer works.");
  await assertAccessible(host);
  await friend.goto("about:blank");
  await friend.goto(await host.getByLabel("Link", { exact: true }).inputValue());
  await host.locator(".invitation").getByLabel("Close").click();
  for (const page of [friend, host]) await button(page, "Play").click();

  await button(host, "Play Club").first().click();
  await button(host, "Take back your move").click();
  await sees(host, "takes back a move");
  assert.equal(await host.locator(".hand .table-card").count(), 6);
  const [read, forSale] = [friend, host].map((page) => page.locator(".hq > .table-card").first());
  const name = await read.locator(".name").textContent();
  await read.click();
  await sees(friend, "It is not your move.");
  await forSale.click();
  await sees(friend, "This card has moved on");
  assert.equal(await friend.locator("dialog .name").textContent(), name);
  assert.equal(await button(host, "Take back your move").count(), 0);

  await friend.goto(address);
  await friend.getByRole("link", { name: /against The Host/ }).waitFor();
  await button(host, "Play Club").first().click();
  await host.locator(".enemies .offered").click();
  await host.locator(".table-ending").waitFor();
  await friend.reload();
  await sees(friend, "Finished: won");
});

test("the manual's bot plays a game, and every route answers as the OpenAPI file says", async (t) => {
  const { address, folder } = await hosting(t);
  folder.write("bot.mjs", example("js bot.mjs"));
  const { stdout } = await promisify(execFile)(process.execPath, ["bot.mjs", address], {
    cwd: folder.path,
    timeout: 60_000,
  });
  assert.equal(stdout, "won [ 3, 2 ]\n");

  const [assertFits, tried] = [await describedBy(address), []];
  let table = { tokens: [""] };
  const call = async (method, route, body) => {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${table.tokens[0]}` };
    const path = route.replace("{id}", table.id).replace("{seat}", "0").replace("{game}", "1");
    const response = await fetch(new URL(path, address), { method, headers, body: JSON.stringify(body) });
    const [operation, reply] = [
      `paths/${encodeURIComponent(route.replaceAll("/", "~1"))}/${method.toLowerCase()}`,
      await response.json(),
    ];
    const described = response.ok ? `${operation}/responses/${response.status}` : "components/responses/Refused";
    assertFits(`${described}/content/application~1json/schema`, reply);
    if (body) assertFits(`${operation}/requestBody/content/application~1json/schema`, body);
    tried.push([route, response.ok]);
    return reply;
  };
  table = await call("POST", "/api/tables", {
    seats: [{ name: "A" }, { bot: true }],
    scheme: "Calm",
    heroes: ["Set"],
    host: 0,
    pace: 0,
  });
  await call("PATCH", "/api/tables/{id}/seats/{seat}", { name: "B", bot: true });
  table.tokens[0] = (await call("POST", "/api/tables/{id}/seats/{seat}/token")).token;
  let seen = { version: 0 };
  while (!seen.ending) seen = await (await fetch(`${address}api/tables/${table.id}?after=${seen.version}`)).json();
  await call("POST", "/api/tables/{id}/choices", { version: seen.version, restart: true });
  for (const route of ["", "/socket", "/results", "/results/{game}"]) await call("GET", `/api/tables/{id}${route}`);
  for (const route of ["/health", "/api/game"]) await call("GET", route);
  const { paths } = await call("GET", "/api/openapi.json");
  assert.deepEqual(
    tried.sort(),
    Object.keys(paths)
      .map((route) => [route, !route.endsWith("socket")])
      .sort(),
  );
});

test("it is played over TLS with the manual's nginx settings", {
  skip: !NGINX && "nginx is not installed",
}, async (t) => {
  const folder = folderOf({ "cards.lisp": CARDS });
  const { address } = await serving(t, folder, ["serve", ".", "--db", "tables.db", "--behind-proxy"]);
  const free = createServer().listen(0, "127.0.0.1");
  const { port } = await once(free, "listening").then(() => free.address());
  await promisify(free.close).call(free);
  const key = "req -x509 -newkey rsa:2048 -nodes -subj /CN=cards -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", key.split(" "), { cwd: folder.path, stdio: "ignore" });
  const site = example("nginx")
    .replace("443", `127.0.0.1:${port}`)
    .replaceAll(/\/etc\/\S+\//g, "")
    .replace("8080", new URL(address).port);
  const own = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`).join("");
  folder.write(
    "nginx.conf",
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${own} ${site} }`,
  );
  const nginx = spawn(NGINX, ["-p", folder.path, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill());
  const page = await newPage(t, { ...DESKTOP, ignoreHTTPSErrors: true });
  for (let tries = 0; !(await page.goto(`https://127.0.0.1:${port}/`).catch(() => false)); tries++) {
    assert.ok(tries < 50, "nginx did not start");
    await page.waitForTimeout(100);
  }
  await button(page, "Make a table").click();
  await button(page, "Play").click();
  await page.locator(".hand .offered").first().click();
  await sees(page, "For Toast: Raise a glass?");
});
