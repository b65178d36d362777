// Checks the script, and shows its progress, its results as they come, and whatever went wrong.

import { button, make, part, words } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { Engine, trouble } from "./engine.ts";
import { download, stemOf } from "./files.ts";
import type { Checked, EngineEvent, Heading, Mark, Script, Settings } from "./protocol.ts";
import { Report } from "./report.ts";

/** A check that ends sooner shows no progress, so that the page keeps still while someone types. */
const QUIET_MS = 300;
const OFFERED_SAMPLE = "10,000";

/** What is known so far of one check. */
interface Run {
  script: Script;
  items: Heading[];
  warnings: Mark[];
  results: Checked[];
  report: Report;
  coq: string | null;
  /** Why it did not come to its end. */
  setback: string | undefined;
  mistake: Mark | undefined;
}

export class Answer {
  readonly #engine = new Engine();
  readonly #editor: Editor;
  readonly #changeSettings: (change: Partial<Settings>) => void;
  #run: Run | undefined;
  #shown: Report | undefined;
  #quiet: number | undefined;

  constructor(editor: Editor, changeSettings: (change: Partial<Settings>) => void) {
    this.#editor = editor;
    this.#changeSettings = changeSettings;
    part("stop").addEventListener("click", () => this.stop());
  }

  check(script: Script): void {
    this.outdate();
    const report = new Report();
    const run: Run = {
      script,
      items: [],
      warnings: [],
      results: [],
      report,
      coq: null,
      setback: undefined,
      mistake: undefined,
    };
    this.#run = run;
    this.#setState("checking");
    performance.mark("asked");
    this.#quiet = window.setTimeout(() => this.#showProgress(run), QUIET_MS);
    this.#engine.ask({ kind: "check", ...script }, (event) => this.#hear(run, event));
  }

  /** The script has changed, so what is shown no longer answers it. */
  outdate(): void {
    this.#engine.stop();
    this.#setState("waiting");
    part("report").classList.add("outdated");
    part("downloads").replaceChildren();
  }

  /** Another script has been opened. */
  clear(): void {
    this.#show(new Report());
    part("remarks").replaceChildren();
    part("status").replaceChildren("Checking…");
  }

  stop(): void {
    if (!this.#run || !this.#engine.isBusy) return;
    this.#engine.stop();
    this.#run.setback = "Stopped.";
    this.#finish(this.#run);
  }

  #hear(run: Run, event: EngineEvent): void {
    switch (event.kind) {
      case "mistake":
        // A blank page is no mistake.
        if (run.script.text.trim()) run.mistake = event.mark;
        break;
      case "read":
        run.items = event.items;
        run.warnings = event.warnings;
        this.#markEditor(run);
        break;
      case "progress":
        if (this.#quiet === undefined) this.#showProgress(run, event);
        break;
      case "checked":
        run.results.push(event);
        this.#show(run.report);
        run.report.addItem(event.html, event.files);
        if (this.#quiet === undefined) this.#showProgress(run);
        break;
      case "report":
        run.coq = event.coq;
        this.#show(run.report);
        run.report.finish(event.html);
        break;
      case "refused":
      case "crashed":
        run.setback = trouble(event);
        break;
      case "done":
        this.#finish(run);
    }
  }

  #setState(state: "waiting" | "checking" | "done"): void {
    clearTimeout(this.#quiet);
    document.body.dataset.state = state;
    if (state === "checking") return;
    if (document.activeElement === part("stop")) part("check").focus();
    part("working").hidden = true;
  }

  #show(report: Report): void {
    if (this.#shown === report) return;
    this.#shown?.release();
    this.#shown = report;
    part("report").replaceChildren(report.element);
    part("report").classList.remove("outdated");
    part("remarks").replaceChildren();
  }

  #showProgress(run: Run, progress?: { label: string; done: number; total: number }): void {
    this.#quiet = undefined;
    const item = run.items[run.results.length];
    const doing = item ? `Checking ${item.id} (${run.results.length + 1} of ${run.items.length})…` : "Checking…";
    // A screen reader tells each change of the status.
    if (part("status").textContent !== doing) part("status").replaceChildren(doing);
    part("working").hidden = false;
    part("detail").textContent = progress?.label ?? "";
    const bar = part<HTMLProgressElement>("progress");
    if (progress?.total) bar.value = progress.done / progress.total;
    else bar.removeAttribute("value");
  }

  #markEditor({ mistake, results, warnings }: Run): void {
    this.#editor.mark(mistake ? [mistake] : results.flatMap(({ mark }) => mark ?? []), warnings);
  }

  #finish(run: Run): void {
    this.#setState("done");
    this.#markEditor(run);
    // After a slip of the keys the last answer stays in sight, greyed.
    if (!run.mistake) this.#show(run.report);
    part("status").replaceChildren(...this.#status(run));
    part("remarks").replaceChildren(...this.#remarks(run));
    part("downloads").replaceChildren(...downloads(run));
    performance.mark("answered");
  }

  #status({ mistake, setback, results }: Run): (Node | string)[] {
    if (mistake) {
      const place = button("link", () => this.#editor.goTo(mistake), `Line ${mistake.line}`);
      return [make("span", "error", place, ": ", ...words(mistake.message))];
    }
    if (setback) return [setback];
    const [only] = results;
    if (!only) return ["There is nothing to check yet. Insert has a trick to start from."];
    if (results.length === 1) return words(only.summary);
    const counts = new Map<string, number>();
    for (const { verdict } of results) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    return [
      `${results.length} checked: ${Array.from(counts, ([verdict, count]) => `${count} ${verdict}`).join(", ")}.`,
    ];
  }

  #remarks(run: Run): HTMLElement[] {
    const { mistake, setback, items, results, script } = run;
    if (mistake) return [make("p", "remark", `Line ${mistake.line} cannot be read: `, ...words(mistake.message))];
    const remarks: HTMLElement[] = [];
    const unchecked = items.slice(results.length);
    if (setback) {
      const names =
        unchecked
          .slice(0, 10)
          .map(({ id }) => id)
          .join(", ") + (unchecked.length > 10 ? " and more" : "");
      remarks.push(make("p", "remark", ...words(setback), names && ` There is no verdict on ${names}.`));
    }
    const offer = (text: string, label: string, sample: string): void => {
      remarks.push(
        make(
          "p",
          "offer",
          text,
          " ",
          button("", () => this.#changeSettings({ sample }), label),
        ),
      );
    };
    if (script.settings.sample) {
      offer("Tricks are being performed at random, which proves nothing.", "Follow every performance", "");
    } else if (unchecked[0]?.isTrick || results.some(({ wantsSample }) => wantsSample)) {
      offer(
        "A sample can estimate a chance and find a failure.",
        `Perform ${OFFERED_SAMPLE} times at random`,
        OFFERED_SAMPLE,
      );
    }
    return remarks;
  }
}

function downloads({ script, results, coq }: Run): HTMLElement[] {
  if (results.length === 0) return [];
  const stem = stemOf(script.name);
  const offer = (label: string, name: string, text: () => string): HTMLElement =>
    button("", () => download(name, text()), label);
  const files = results.flatMap((result) => result.files).filter(([name]) => !name.endsWith(".narrow.svg"));
  return [
    make("span", "", "Download:"),
    ...files.map(([name, text]) => offer(name, name, () => text)),
    // Coq takes only such names.
    ...(coq ? [offer("Coq script", `proofs_${stem.replace(/\W/g, "_")}.v`, () => coq)] : []),
    offer("Results as JSON", `${stem}.json`, () => `{"results":[${results.map(({ json }) => json).join(",")}]}\n`),
  ];
}
