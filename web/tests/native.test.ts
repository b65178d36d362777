// Each quick example of the menu gives in the browser what the program at $SLEIGHTLESS gives: the same JSON, page,
// tables, charts and Coq script.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "puppeteer-core";
import { read } from "../build/paths.ts";
import { fromHash } from "../src/link.ts";
import type { Script } from "../src/protocol.ts";
import { launch, linkTo, PROGRAM, type Tab, Visitor } from "./visitor.ts";

/** An example is quick if the program takes fewer seconds of CPU than this. */
const QUICK_SECONDS = Number(process.env.QUICK_SECONDS ?? 2);

let browser: Browser;
let visitor: Visitor;
let tab: Tab;

declare const captured: Blob[];

before(async () => {
  browser = await launch();
  visitor = await Visitor.of(browser);
  tab = await visitor.tab();
  // Browsers hold back a flood of downloads, so here each is caught as it is made.
  await tab.page.evaluate(`
    window.captured = [];
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => (captured[0] = blob, create(blob));
    HTMLAnchorElement.prototype.click = () => {};
  `);
});

after(async () => {
  await visitor.leave().finally(() => browser.close());
});

/** The folder with the program's output, unless the script is slow. */
function runProgram({ name, text, settings }: Script): string | undefined {
  const folder = mkdtempSync(join(visitor.folder, "native-"));
  writeFileSync(join(folder, name), text);
  const given = (["sample", "seed"] as const)
    .filter((flag) => settings[flag])
    .flatMap((flag) => [`--${flag}`, settings[flag]]);
  const words = ["check", name, "--json", "--story", "--threads", "1", "--out", "out", "--coq", "proofs.v", ...given];
  const command = `ulimit -t ${QUICK_SECONDS}; exec "$0" "$@" >results.json`;
  const ran = spawnSync("sh", ["-c", command, PROGRAM, ...words, ...(settings.all ? ["--all"] : [])], { cwd: folder });
  if (ran.signal === "SIGKILL" || ran.signal === "SIGXCPU") return undefined;
  assert.ok(existsSync(join(folder, "out/index.html")), String(ran.stderr));
  return folder;
}

async function scriptOnPage(): Promise<Script> {
  const [link, name] = await tab.page.evaluate(() =>
    [
      ["share", "link"],
      ["save", "file-name"],
    ].map(([opener = "", field = ""]) => {
      document.getElementById(opener)?.click();
      document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
      return (document.getElementById(field) as HTMLInputElement).value;
    }),
  );
  const linked = fromHash(new URL(link ?? "").hash);
  assert.ok(linked && name);
  return { ...linked.script, name };
}

/** Says whether the script on the page was quick, and so compared. */
async function compare(): Promise<boolean> {
  const script = await scriptOnPage();
  const folder = runProgram(script);
  if (!folder) return false;
  const native = (file: string): string => readFileSync(join(folder, file), "utf8");
  await tab.answers(/./);
  const offered = await tab.page.$$eval("#downloads button", (buttons) =>
    Promise.all(
      buttons.map(async (button) => {
        button.click();
        return [button.textContent, await captured[0]?.text()];
      }),
    ),
  );
  const { "Results as JSON": json, "Coq script": coq, ...files } = Object.fromEntries(offered);
  assert.ok(json, `${script.name}: ${await tab.text("#status")}`);

  const [results, expected] = [json, native("results.json")].map((text) => JSON.parse(text).results);
  for (const [place, result] of expected.entries()) {
    delete result.file;
    // The workbench leaves the rows of a long table to its CSV.
    if (result.rows?.length > 10_000 && results[place]?.rows === null) result.rows = null;
  }
  assert.deepEqual(results, expected, script.name);

  const written = readdirSync(join(folder, "out")).filter((file) => /(\.csv|(?<!\.narrow)\.svg)$/.test(file));
  assert.deepEqual(Object.keys(files).sort(), written.sort(), script.name);
  for (const file of written) assert.equal(files[file], native(`out/${file}`), `${script.name}: ${file}`);
  const hasProofs =
    /^(Theorem|Lemma)/m.test(coq ?? "") || expected.some(({ verdict }: { verdict: string }) => verdict === "proved");
  if (hasProofs) assert.equal(coq, native("proofs.v"), script.name);

  const [shown, printed] = await tab.page.evaluate(
    (html) =>
      [document.getElementById("report")?.cloneNode(true), new DOMParser().parseFromString(html, "text/html")].map(
        (root) => {
          for (const drawn of (root as Element).querySelectorAll(".stepper, button")) drawn.remove();
          return (root as Element).querySelector("section")?.textContent?.replace(/\s+/g, "");
        },
      ),
    // The page's policy would complain of the report's own script, even in a document that is not shown.
    /<main>.*<\/main>/s.exec(native("out/index.html"))?.[0].replace(/<script.*?<\/script>/gs, "") ?? "",
  );
  assert.ok(shown);
  assert.equal(shown, printed, script.name);
  return true;
}

test("the examples of the menu", async (context) => {
  const titles = await tab.page.$$eval("#examples button", (buttons) => buttons.map((button) => button.textContent));
  const slow: string[] = [];
  for (const [place, title] of titles.entries()) {
    await context.test(title, async () => {
      await tab.page.$$eval("#examples button", (buttons, place) => buttons[place]?.click(), place);
      if (!(await compare())) slow.push(title);
    });
  }
  context.diagnostic(`${titles.length - slow.length} compared. Too slow: ${slow.join("; ") || "none"}`);
  assert.ok(titles.length >= 40 && slow.length <= titles.length / 3, `too slow: ${slow}`);
});

const SAMPLED = `trick every_kind_of_luck:
  packet deck = new_deck
  shuffle deck
  riffle deck
  overhand deck
  repeat any times cut deck anywhere end
  choose n in 1..20 weighted n
  move n from deck to hand
  riffle hand into deck
  choose large in 1..10^6
  tally rank(deck[1]) + large % 3 as score
  show red(deck[n])
`;

for (const [title, text, settings] of [
  ["the README's trick", /```claim\n(.*?)```/s.exec(read("README.md"))?.[1] ?? "", ""],
  ["a sample", SAMPLED, "sample=2000&"],
  ["a sample with a seed past 32 bits", SAMPLED, "sample=500&seed=12345678901234&"],
  ["every case that fails", "claim euler: for n in 0..100 show isprime(n^2 + n + 41)", "all=yes&"],
  [
    "numbers past 32 and 64 bits",
    "table t: for n in 2^32 - 2..2^32 + 2 list n, n^2, n^5 % (2^64 + 13), order(2, 2*n + 1)",
    "",
  ],
  ["an item with no value", "claim a: for n in 0..3 show 1/n >= 0\nclaim b: show 1 < 2", ""],
] as const) {
  test(title, async () => {
    await tab.follow(linkTo(text, settings));
    await tab.sees(".cm-line", new RegExp(text.split("\n")[0]?.replace(/\W/g, ".") ?? ""));
    assert.ok(await compare());
  });
}
