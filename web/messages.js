// Turns each of the page's Fluent files into a module whose ids and arguments `tsc` checks. Lint and build both run this.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse, serialize, Visitor } from "@fluent/syntax";

const [FROM, TO] = ["../crates/messages/en/page", "generated/messages"];

function argumentsOf(message) {
  const names = new Set();
  const visitor = new Visitor();
  visitor.visitVariableReference = (node) => names.add(node.id.name);
  visitor.visit(message);
  return [...names].map((name) => `${JSON.stringify(name)}: Argument`).join("; ");
}

const isSource = (path) => /\.tsx?$/.test(path);
const sources = readdirSync("src", { recursive: true })
  .filter(isSource)
  .map((path) => readFileSync(`src/${path}`, "utf8"))
  .join("");

rmSync(TO, { recursive: true, force: true });
mkdirSync(TO, { recursive: true });
for (const file of readdirSync(FROM).filter((name) => name.endsWith(".ftl"))) {
  const area = file.slice(0, -".ftl".length);
  const resource = parse(readFileSync(`${FROM}/${file}`, "utf8"), { withSpans: false });
  const junk = resource.body.find((entry) => entry.type === "Junk");
  if (junk) throw new Error(`${file}: ${junk.annotations[0].message}, in:\n${junk.content}`);
  resource.body = resource.body.filter((entry) => entry.type === "Message");
  for (const message of resource.body) {
    const id = message.id.name;
    if (!id.startsWith(`${area}-`)) throw new Error(`${file}: ${id} should start with ${area}-, like its file`);
    if (!sources.includes(`"${id}"`)) throw new Error(`${file}: nothing says ${id}`);
    message.comment = null;
  }
  const types = resource.body.map(
    (message) => `  "${message.id.name}": [${argumentsOf(message) && `{ ${argumentsOf(message)} }`}];\n`,
  );
  const imported = types.some((type) => type.includes("Argument")) ? "type Argument, catalogue" : "catalogue";
  writeFileSync(
    `${TO}/${area}.ts`,
    `import { ${imported} } from "../../src/messages";\n\nexport type Messages = {\n${types.join("")}};\n\n` +
      `export const t = /* @__PURE__ */ catalogue<Messages>(${JSON.stringify(serialize(resource, {}))});\n`,
  );
}
