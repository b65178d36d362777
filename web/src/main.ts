// Joins the parts of the page.

import { Answer } from "./answer.ts";
import { part } from "./dom.ts";
import { Session } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { setUpLicences, setUpOpen, setUpPalette, setUpSave, setUpSettings, setUpShare } from "./menus.ts";
import { Play } from "./play.ts";
import { type Script, type Settings, USUAL_SETTINGS } from "./protocol.ts";
import starterText from "./starter.claim";
import { Tabs } from "./tabs.ts";

/** How long typing must pause before the script is checked. */
const PAUSE_MS = 600;

const session = new Session({ name: "mine.claim", text: starterText, settings: USUAL_SETTINGS }, show);
const editor = new Editor(part("editor"), edited, checkAndShow);
const answer = new Answer(editor, changeSettings);
const play = new Play(editor);
const tabs = new Tabs((tab) => {
  editor.markPerformed(null);
  if (tab === "play") play.open();
  else play.leave();
});
let pause: number | undefined;

function show(script: Script): void {
  editor.load(script.text);
  part("invitation").hidden = script.text !== starterText;
  answer.clear();
  checkAndShow();
}

function edited(text: string): void {
  session.change({ text });
  if (!text.includes("choose n in 10..")) part("invitation").hidden = true;
  answer.outdate();
  clearTimeout(pause);
  pause = window.setTimeout(check, PAUSE_MS);
}

function changeSettings(change: Partial<Settings>): void {
  session.change({ settings: { ...session.script.settings, ...change } });
  checkAndShow();
}

function check(): void {
  clearTimeout(pause);
  answer.check({ ...session.script, text: editor.text });
  if (tabs.current === "play") play.open();
}

function checkAndShow(): void {
  tabs.select("answer");
  check();
}

/** The address is kept for scripts, so a link within the page only scrolls. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a[href^='#']")?.getAttribute("href") : null;
  if (!link) return;
  event.preventDefault();
  const target = document.getElementById(link.slice(1));
  if (!target) return;
  const folded = target.closest("details");
  if (folded) folded.open = true;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function followStep(event: Event): void {
  if (event instanceof CustomEvent) editor.markPerformed(Number(event.detail.line));
}

setUpOpen(session);
setUpPalette((phrase) => editor.insert(phrase));
setUpSettings(session, changeSettings);
setUpSave(session);
setUpShare(session);
setUpLicences();
part("check").addEventListener("click", checkAndShow);
part("undo").addEventListener("click", () => editor.undo());
part("print").addEventListener("click", () => print());
addEventListener("click", followLink);
addEventListener("step", followStep);
session.start();
performance.mark("ready");
