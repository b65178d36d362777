// Builds the workbench. With `--check` it fails if the committed page is out of date, and with `--dev` it builds a
// slow engine quickly. Those two write only out/workbench.html.

import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { compileEngine } from "./engine.ts";
import { licences } from "./licences.ts";
import { page, withoutEngine } from "./page.ts";
import { ROOT, read } from "./paths.ts";

const MAX_BYTES = 4_000_000;
/** The program embeds the first, and writes it as the second. So `reproduce` never touches its own source. */
const PAGES = ["web/workbench.html", "results/workbench.html"];
const LICENCES = "web/licences.txt";

function stored(path: string): string {
  return existsSync(join(ROOT, path)) ? read(path) : "";
}

function write(path: string, text: string): void {
  const file = join(ROOT, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.part`, text);
  renameSync(`${file}.part`, file);
  console.log(`Wrote ${path}: ${Buffer.byteLength(text).toLocaleString("en")} bytes.`);
}

const { check, dev } = parseArgs({ options: { check: { type: "boolean" }, dev: { type: "boolean" } } }).values;
const engine = compileEngine(dev ? "dev" : "release");
const notices = licences();
const html = await page(engine, notices);
if (!dev && Buffer.byteLength(html) >= MAX_BYTES) throw new Error(`the page has ${Buffer.byteLength(html)} bytes`);

const files: [path: string, text: string][] = [
  [LICENCES, notices],
  ...PAGES.map((path): [string, string] => [path, html]),
];
const outdated = files.filter(([path, text]) => withoutEngine(stored(path)) !== withoutEngine(text));
if (check || dev) write("web/out/workbench.html", html);
if (check && outdated.length > 0) {
  console.error(`Out of date: ${outdated.map(([path]) => path).join(", ")}. Run web/build.sh, and commit them.`);
  process.exitCode = 1;
} else if (!dev) {
  // A page that is up to date is left alone, so another compiler's bytes cause no commit and no rebuild.
  for (const [path, text] of outdated.length > 0 ? files : []) write(path, text);
  console.log("The workbench is up to date.");
}
