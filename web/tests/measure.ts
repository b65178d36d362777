// Times the page from disk, and the program at $SLEIGHTLESS beside it, on the README's trick and on any files named.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { ROOT, read } from "../build/paths.ts";
import { launch, linkTo, PROGRAM, Visitor } from "./visitor.ts";

const RUNS = 5;

function median(times: number[]): string {
  return `${Math.round(times.toSorted((one, other) => one - other)[RUNS >> 1] ?? 0)} ms`;
}

const scripts = new Map([["the README's trick", /```claim\n(.*?)```/s.exec(read("README.md"))?.[1] ?? ""]]);
for (const file of process.argv.slice(2)) scripts.set(file, readFileSync(resolve(ROOT, file), "utf8"));

const browser = await launch();
for (const [name, text] of scripts) {
  const times: Record<"ready" | "first" | "again" | "native", number[]> = {
    ready: [],
    first: [],
    again: [],
    native: [],
  };
  for (let run = 0; run < RUNS; run++) {
    // A new visitor has nothing in any cache.
    const visitor = await Visitor.of(browser);
    const tab = await visitor.tab(linkTo(text));
    await tab.answers(/./);
    await tab.press("Check");
    await tab.page.waitForFunction(() => performance.getEntriesByName("answered").length === 2, { polling: 20 });
    const [ready = 0, asked = 0, askedAgain = 0, answered = 0, answeredAgain = 0] = await tab.page.evaluate(() =>
      ["ready", "asked", "answered"].flatMap((mark) =>
        performance.getEntriesByName(mark).map((entry) => entry.startTime),
      ),
    );
    await visitor.leave();
    times.ready.push(ready);
    times.first.push(answered - Math.max(ready, asked));
    times.again.push(answeredAgain - askedAgain);

    const start = performance.now();
    const { error } = spawnSync(PROGRAM, ["check", "-", "--threads", "1"], { input: text });
    if (error) throw error;
    times.native.push(performance.now() - start);
  }
  console.log(
    `${name}: ${Object.entries(times)
      .map(([what, taken]) => `${what} ${median(taken)}`)
      .join(", ")}`,
  );
}
await browser.close();
