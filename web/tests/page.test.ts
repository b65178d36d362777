// The page as people use it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { Browser } from "puppeteer-core";
import { PALETTE, plain } from "../src/palette.ts";
import { IS_FIREFOX, launch, linkTo, PAGE, PHONE, Visitor } from "./visitor.ts";

const ENDLESS = "claim quick: show 1 < 2\nclaim endless: for n in 1..10^11 show digitsum(n, 7) + gcd(n, 77) > 0";
const SQUARES = "table squares: for n in 1..3 list n, n^2 as square\ntheorem twice: for all a show a + a = 2*a";

let browser: Browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

function visit(title: string, steps: (visitor: Visitor) => Promise<void>): void {
  test(title, async () => {
    const visitor = await Visitor.of(browser);
    await steps(visitor).finally(() => visitor.leave());
  });
}

visit("the invitation leads to a failure, whose steps are marked in the editor", async (visitor) => {
  const tab = await visitor.tab();
  await tab.answers(/holds in all 10 ways/);
  await tab.sees("#invitation:not([hidden])", /19 to 20/);
  await (await tab.page.$$(".cm-line"))[5]?.click();
  for (const key of ["End", "Backspace", "Backspace", "2", "0"] as const) await tab.page.keyboard.press(key);
  await tab.answers(/refuted .* 10\/11/);
  await tab.page.focus("#report input[type=range]");
  await tab.page.keyboard.press("End");
  await tab.sees(".performed", /show small/);
  await tab.press("Back");
  await tab.sees(".performed", /deal digitsum/);
  assert.equal((await tab.page.$$("#report .stepper .card")).length, 52);
});

visit("mistakes and warnings are marked where they are", async (visitor) => {
  const tab = await visitor.tab(linkTo("# 🂡 é\r\nclaim c: for n in 1..9 show n = nn"));
  await tab.answers(/^Line 2: /);
  assert.equal(await tab.text(".cm-lintRange-error"), "nn");
  await tab.replaceScript("trick aimless: packet deck = [1..3] turn deck");
  await tab.answers(/holds/);
  assert.equal(await tab.text(".cm-lintRange-warning"), "aimless");
  assert.equal(await tab.page.$(".cm-lintRange-error"), null);
});

visit("completion gives a line of help, and Enter still ends a line", async (visitor) => {
  const tab = await visitor.tab();
  await tab.replaceScript("claim c:\nshow binom");
  await tab.sees(".cm-tooltip-autocomplete li", /^binomial\(n, k\).{10}/);
  // CodeMirror takes no key for a list that has only just opened.
  await setTimeout(150);
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.type("4, 2");
  await tab.page.keyboard.press("End");
  await tab.page.keyboard.type(" = 6 and tr");
  await tab.page.keyboard.type("ue\n");
  await tab.answers(/c: holds/);
  assert.equal(await tab.script(), "claim c:\n  show binomial(4, 2) = 6 and true\n  ");
});

visit("the palette builds a trick by touch on a phone, and every screen fits", async (visitor) => {
  const tab = await visitor.tab(linkTo("trick t:\n  packet deck = [1..8]\n"), PHONE);
  const fits = async (): Promise<void> => {
    const boxes = await tab.page.$$eval("html, dialog[open]", (all) =>
      all.map((box) => box.scrollWidth - box.clientWidth),
    );
    assert.equal(Math.max(...boxes), 0);
    assert.equal(await tab.page.evaluate(() => innerWidth), PHONE.width);
  };
  for (const phrase of ["cut deck anywhere", "tally"]) {
    await tab.press("Insert");
    await fits();
    await tab.press(phrase);
  }
  await tab.answers(/listed 8 values/);
  assert.match(await tab.script(), /\n {2}cut deck anywhere\n {2}tally rank\(deck\[1\]\)\n/);
  await tab.page.$eval("#report img", (chart) => chart.decode());
  await fits();
  for (const dialog of ["Examples", "Save", "Share", "Settings"]) {
    await tab.press(dialog);
    await fits();
    await tab.press("Close");
  }
  await tab.press("Reference");
  await tab.page.$$eval("#reference details", (pages) => pages.map((page) => page.setAttribute("open", "")));
  await fits();
});

visit("the engine reads every line of the palette", async (visitor) => {
  const tab = await visitor.tab();
  const opening = "packet deck = [1..5]\nmove 1 from deck to hand";
  const items = Object.values(PALETTE)
    .flat()
    .map(({ template, isItem }, place) =>
      isItem ? plain(template) : `trick t${place}:\n${opening}\n${plain(template)}\nshow length(deck) >= 0`,
    );
  await tab.follow(linkTo(items.join("\n")));
  await tab.answers(new RegExp(`^${items.length} checked`));
  const errors = await tab.page.$$eval("#report .entry:has(.error)", (all) => all.map((one) => one.textContent));
  assert.deepEqual(errors, []);
});

visit("results and progress come as they are made, and Stop keeps them", async (visitor) => {
  const tab = await visitor.tab(linkTo(ENDLESS));
  await tab.sees("#report .verdict", /Holds/);
  await tab.sees("#status", /Checking endless \(2 of 2\)/);
  await tab.page.waitForSelector("#progress[value]");
  const state = await tab.page.$eval("#stop", (stop) => {
    (stop as HTMLElement).click();
    return document.body.dataset.state;
  });
  assert.equal(state, "done");
  await tab.sees("#remarks", /Stopped. There is no verdict on endless/);
  await tab.sees("#report .verdict", /Holds/);
  await tab.replaceScript("claim next: show 2 < 1");
  await tab.answers(/next: refuted/);
});

visit("a search that is too large offers a sample", async (visitor) => {
  const text = "trick t: for n in 51..52 packet deck = [1..n] shuffle deck show sum(i in 1..n, i*deck[i]) % 7 != 0";
  const tab = await visitor.tab(linkTo(text, "memory=1&"));
  await tab.answers(/t: error/);
  await tab.press("Perform 10,000 times");
  await tab.answers(/t: refuted/);
  await tab.sees("#remarks", /at random/);
});

visit("deep nesting and a lack of memory give a message, and the page lives on", async (visitor) => {
  const tab = await visitor.tab(linkTo(`claim c: show ${"(".repeat(5000)}1${")".repeat(5000)} = 1`));
  await tab.answers(/nest|deep/);
  await tab.follow(linkTo(`claim c: show ${"(1 + ".repeat(90)}1${")".repeat(90)} = 91`));
  await tab.answers(/c: holds/);
  await tab.follow(linkTo("table t: for n in 1..10^9 list n, n as m"));
  await tab.answers(/limit of 10,000,000 numbers/);
  await tab.replaceScript("claim next: show 1 < 2");
  await tab.answers(/next: holds/);
});

visit("a draft survives reload, an example, a link, Back and a new tab", async (visitor) => {
  const mine = "claim mine: show 1 < 2";
  const tab = await visitor.tab();
  await tab.replaceScript(mine);
  await tab.page.reload();
  await tab.answers(/mine: holds/);

  await tab.press("Examples");
  await tab.page.click("#examples button");
  await tab.sees(".cm-line", /^# \w/);
  await tab.follow(linkTo("claim theirs: show 1 < 2"));
  await tab.answers(/theirs: holds/);
  await tab.replaceScript("claim changed: show 1 < 2");
  await tab.page.reload();
  await tab.answers(/changed: holds/);

  await tab.page.evaluate(() => history.go(-2));
  await tab.answers(/mine: holds/);
  assert.equal(await tab.script(), mine);
  await tab.page.close();
  const later = await visitor.tab();
  await later.answers(/changed: holds/);
  assert.deepEqual(await later.drafts(), ["claim changed: show 1 < 2", mine]);
});

visit("two tabs on one draft each keep their own words", async (visitor) => {
  const [first, second] = ["claim first: show 1 < 2", "claim second: show 1 < 2"];
  const one = await visitor.tab();
  await one.replaceScript(first);
  await one.answers(/first: holds/);
  const other = await visitor.tab();
  await other.answers(/first: holds/);
  await other.replaceScript(second);
  await one.sees("#notice", /Both versions are kept/);
  await other.answers(/second: holds/);
  assert.deepEqual(await other.drafts(), [first, second]);
  for (const [tab, text] of [
    [one, first],
    [other, second],
  ] as const) {
    await tab.page.bringToFront();
    await tab.page.reload();
    await tab.answers(/holds/);
    assert.equal(await tab.script(), text);
  }
});

visit("a draft of version 1 opens, and a full store is told of", async (visitor) => {
  const tab = await visitor.tab();
  const settings = { sample: "", seed: "", memory: "", budget: "", all: false };
  const draft = { script: { name: "old.claim", text: "claim old: show 1 < 2", settings }, changed: 1, version: 1 };
  await tab.page.evaluate((draft) => {
    localStorage.setItem("sleightless.draft.1-2", draft);
    localStorage.setItem("sleightless.draft.3-4", "{damaged");
  }, JSON.stringify(draft));
  await tab.press("Examples");
  await tab.press("claim old");
  await tab.answers(/old: holds/);
  await tab.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }");
  await tab.replaceScript("claim unsaved: show 1 < 2");
  await tab.sees("#notice", /not keeping your work/);
  await tab.answers(/unsaved: holds/);
});

visit("a shared link brings the same script and settings to someone else", async (visitor) => {
  const text = "# 100% of A+B & C=♥ (text=)\ntrick t: choose a in 1..6 show a + 1 > 1";
  const tab = await visitor.tab(linkTo(text, "sample=50&"));
  await tab.press("Share");
  const link = await tab.page.$eval("textarea", (field) => field.value);
  const friend = await Visitor.of(browser);
  const theirs = await friend.tab(link);
  await theirs.answers(/sampled in 50 performances/);
  assert.equal(await theirs.script(), text);
  await theirs.follow(`${PAGE}#text=claim%20cut:%20show%201+1=2%20%23%E2%99`);
  await theirs.answers(/cut: holds/);
  await theirs.sees("#notice", /link is damaged/);
  await friend.leave();
});

visit("a stranger's script is only ever text", async (visitor) => {
  const markup = "</script><img class=planted src=x onerror=document.title=1><b class=planted>";
  const text = `# ${markup}\n\n# \`${markup}\`\ntrick status: choose a in 1..2 say "${markup}" tally a show a = 1
    # ${markup}\ntable editor: for n in 1..3 list n\n# ${markup}\ntheorem stop: for all a show a = a`;
  const tab = await visitor.tab(linkTo(text));
  await tab.answers(/3 checked/);
  await tab.sees("#report", /<img class=planted/);
  await tab.press("Be the spectator");
  await tab.press("2");
  await tab.sees("#told", /<img class=planted/);
  await tab.replaceScript(`claim c: show "${markup}"`);
  await tab.answers(/^Line 1/);
  await tab.drafts();
  assert.equal(await tab.page.$(".planted"), null);
  assert.equal(await tab.page.title(), "Workbench · sleightless");
});

visit("a table, a chart, the proofs and the script are downloaded", async (visitor) => {
  const tab = await visitor.tab(linkTo(SQUARES));
  await tab.answers(/2 checked: 1 listed, 1 proved/);
  await tab.page.click("#report a[download='squares.csv']");
  assert.equal(await visitor.downloaded("squares.csv"), "n,square\n1,1\n2,4\n3,9\n");
  await tab.press("squares.svg");
  assert.match(await visitor.downloaded("squares.svg"), /^<svg/);
  await tab.press("Coq script");
  assert.match(await visitor.downloaded("proofs_shared.v"), /twice/);
  await tab.press("Save");
  await tab.chord("a");
  await tab.page.keyboard.type("my squares\n");
  assert.equal(await visitor.downloaded("my squares.claim"), SQUARES);
});

visit("a file opens however it was saved, or its fault is named", async (visitor) => {
  const tab = await visitor.tab();
  const open = async (name: string, bytes: Buffer): Promise<void> => {
    writeFileSync(join(visitor.folder, name), bytes);
    await (await tab.page.$("input#picker"))?.uploadFile(join(visitor.folder, name));
  };
  for (const [encoding, mark] of [
    ["utf8", "\ufeff"],
    ["utf16le", "\ufeff"],
    ["latin1", ""],
  ] as const) {
    await open(`${encoding}.claim`, Buffer.from(`${mark}# é\r\nclaim ${encoding}: show 2 × 3 = 6`, encoding));
    await tab.answers(new RegExp(`${encoding}: holds`));
    assert.equal(await tab.script(), `# é\nclaim ${encoding}: show 2 × 3 = 6`);
  }
  await open("trick.docx", Buffer.from("PK\x03\x04\0\0"));
  await tab.sees("#notice", /trick.docx cannot be opened: it is not plain text/);
  assert.match(await tab.script(), /latin1/);
});

visit("the visitor is the spectator", async (visitor) => {
  const text = "trick t:\npacket deck = [1..5]\ncut deck anywhere\nchoose card in deck\nshow card = deck[1]";
  const tab = await visitor.tab(linkTo(`${text}\ntrick u: packet deck = [1..5] shuffle deck show deck[1] = 4`));
  await tab.press("Be the spectator");
  await tab.press("2");
  await tab.sees(".performed", /choose card/);
  await tab.press("A♣");
  await tab.sees("#told .refuted", /failed/);
  await tab.press("Take back");
  await tab.press("3♣");
  await tab.sees("#told", /worked/);
  assert.equal(
    await tab.page.$$eval("#stage .card", (cards) => cards.map((card) => card.textContent).join(" ")),
    "3♣ 4♣ 5♣ A♣ 2♣",
  );

  await tab.page.select("#trick", "u");
  await tab.sees("#told", /Shuffle/);
  await tab.page.type("#turn input", "KH\n");
  await tab.sees("#told .remark", /./);
  await tab.page.type("#turn input", "4C\n");
  await tab.sees("#told", /worked/);
});

visit("every control has a name, and the keyboard reaches them from the editor", async (visitor) => {
  const tab = await visitor.tab();
  await tab.answers(/holds/);
  const unnamed = await tab.page.$$eval(
    "button, input:not([hidden]), select, textarea, progress, [role=textbox]",
    (all) =>
      all
        .filter((one) => !(one.ariaLabel || one.closest("label") || (one.matches("button") && one.textContent)))
        .map((one) => one.outerHTML),
  );
  assert.deepEqual(unnamed, []);
  await tab.page.focus(".cm-content");
  const reached: (string | undefined)[] = [];
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "ArrowLeft"] as const) {
    await tab.page.keyboard.press(key);
    reached.push(await tab.page.evaluate(() => document.activeElement?.id));
  }
  assert.deepEqual(reached, ["check", "insert", "undo", "settings", "answer-tab", "reference-tab"]);
  await tab.sees("#reference:not([hidden])", /What the spectator is free to do/);
});

// Only Chromium lets a test reach into a worker, or see a page as it is printed.
if (!IS_FIREFOX) {
  for (const [thrown, words] of [
    ["new RangeError('Maximum call stack size exceeded')", /nests too deeply/],
    ["new WebAssembly.RuntimeError('unreachable')", /more memory/],
    ["new Error('anything else')", /broke down.*anything else/],
  ] as const) {
    visit(`a crash of the engine is told: ${thrown}`, async (visitor) => {
      const tab = await visitor.tab();
      await tab.answers(/holds/);
      // The worker throws from inside the engine's next call to it, and only then.
      const sabotage = `{ const post = postMessage; postMessage = () => { postMessage = post; throw ${thrown}; }; 0 }`;
      await tab.page.workers()[0]?.evaluate(sabotage);
      await tab.press("Check");
      await tab.answers(words);
      await tab.replaceScript("claim next: show 1 < 2");
      await tab.answers(/next: holds/);
    });
  }

  visit("the handout has the script and the cards of each step, and no controls", async (visitor) => {
    const tab = await visitor.tab();
    await tab.answers(/holds/);
    await tab.press("Reference");
    await tab.page.emulateMediaType("print");
    await tab.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const inSight = (selector: string): Promise<number> =>
      tab.page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).length);
    assert.ok((await inSight(".card")) >= 52 * 3);
    assert.ok((await inSight(".source li")) >= 9);
    assert.equal(await inSight("button, .cm-editor, #reference"), 0);
  });
}
