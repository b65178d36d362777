// A visitor with a real browser, who opens the page from disk. BROWSER=firefox takes Firefox in place of Chromium, and
// WORKBENCH names another page than the committed one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser, type BrowserContext, type Page } from "puppeteer-core";
import { ROOT } from "../build/paths.ts";

export const PAGE = pathToFileURL(resolve(ROOT, process.env.WORKBENCH ?? "results/workbench.html")).href;
export const PROGRAM = resolve(ROOT, process.env.SLEIGHTLESS ?? "target/release/sleightless");
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const PHONE = { width: 360, height: 740, hasTouch: !IS_FIREFOX, isMobile: !IS_FIREFOX };
export const DESKTOP = { width: 1280, height: 800 };
const PATIENCE_MS = Number(process.env.PATIENCE_SECONDS ?? 90) * 1000;

export function linkTo(text: string, settings = ""): string {
  return `${PAGE}#${settings}text=${encodeURIComponent(text)}`;
}

export function launch(): Promise<Browser> {
  const names = IS_FIREFOX ? ["firefox-esr", "firefox"] : ["chromium", "chromium-browser", "google-chrome"];
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  const executablePath = execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  if (IS_FIREFOX) return puppeteer.launch({ browser: "firefox", executablePath, timeout: PATIENCE_MS });
  // Chromium's sandbox will not start for root, as in CI.
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...sandbox];
  return puppeteer.launch({ executablePath, args, timeout: PATIENCE_MS });
}

/** One person's browser, with storage and downloads of its own. */
export class Visitor {
  readonly errors: string[] = [];

  private constructor(
    readonly context: BrowserContext,
    readonly folder: string,
  ) {}

  static async of(browser: Browser): Promise<Visitor> {
    const folder = mkdtempSync(join(tmpdir(), "workbench-"));
    const downloadBehavior = { policy: "allow", downloadPath: folder } as const;
    return new Visitor(await browser.createBrowserContext({ downloadBehavior }), folder);
  }

  async tab(address = PAGE, viewport = DESKTOP): Promise<Tab> {
    const page = await this.context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("request", (request) => /^(http|ws)/.test(request.url()) && this.errors.push(request.url()));
    await page.setViewport(viewport);
    await page.goto(address);
    return new Tab(page);
  }

  /** The text of a file, once it has been downloaded. It is then removed. */
  async downloaded(name: string): Promise<string> {
    const file = join(this.folder, name);
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(20)) {
      const isPartial = readdirSync(this.folder).some((other) => /\.(part|crdownload)$/.test(other));
      const text = existsSync(file) && !isPartial ? readFileSync(file, "utf8") : "";
      if (!text) continue;
      rmSync(file);
      return text;
    }
    assert.fail(`${name} is not among ${readdirSync(this.folder)}`);
  }

  async leave(): Promise<void> {
    await this.context.close();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.errors, []);
  }
}

export class Tab {
  constructor(readonly page: Page) {}

  text(selector: string): Promise<string> {
    return this.page.$eval(selector, (found) => found.textContent ?? "");
  }

  /** Waits until some element that fits the selector says this. */
  async sees(selector: string, words: RegExp): Promise<void> {
    const says = (selector: string, source: string): boolean =>
      Array.from(document.querySelectorAll(selector)).some((found) => new RegExp(source).test(found.textContent ?? ""));
    await this.page.waitForFunction(says, { polling: 20 }, selector, words.source).catch(async () => {
      assert.fail(`${selector} never said ${words}; the page says: ${await this.text("#script")}`);
    });
  }

  /** Waits for the check to end with this status. */
  async answers(words: RegExp): Promise<void> {
    await this.sees("[data-state=done] #status", words);
  }

  /** The lines of a script that is short enough for the editor to draw whole. */
  script(): Promise<string> {
    return this.page.$$eval(".cm-line", (lines) => lines.map((line) => line.textContent).join("\n"));
  }

  /** Presses the first button in sight whose words start so. */
  async press(label: string): Promise<void> {
    const find = (label: string): Element | undefined =>
      Array.from((document.querySelector("dialog[open]") ?? document).querySelectorAll("button, summary")).find(
        (button) => button.checkVisibility() && button.textContent?.startsWith(label),
      );
    const found = (await this.page.waitForFunction(find, { polling: 20 }, label)).asElement();
    const button = await found?.toElement("button").catch(() => found.toElement("summary"));
    await (this.page.viewport()?.hasTouch ? button?.tap() : button?.click());
  }

  async chord(key: "a" | "End" | "Enter"): Promise<void> {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  async replaceScript(text: string): Promise<void> {
    await this.page.bringToFront();
    await this.page.focus(".cm-content");
    await this.chord("a");
    await this.page.keyboard.type(text);
  }

  /** Follows a link to this same page. */
  async follow(address: string): Promise<void> {
    await this.page.evaluate((address) => location.assign(address), address);
  }

  async drafts(): Promise<string[]> {
    await this.press("Examples and drafts");
    const titles = await this.page.$$eval(".draft > :first-child", (all) =>
      all.map((one) => one.firstChild?.textContent ?? ""),
    );
    await this.press("Close");
    return titles.sort();
  }
}
