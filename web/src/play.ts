// The visitor as the spectator. The engine keeps nothing: each answer performs the trick again from its start, with the
// same seed and one answer more.

import { setUpPerformances } from "built:report";
import { button, make, parse, part, words } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { Engine, trouble } from "./engine.ts";
import type { EngineEvent, Played } from "./protocol.ts";

/** The most steps that are told above the question. The rest are in the performance beneath it. */
const MOST_TOLD = 8;

export class Play {
  readonly #engine = new Engine();
  readonly #editor: Editor;
  readonly #trick = part<HTMLSelectElement>("trick");
  /** The text that is being performed. */
  #text: string | undefined;
  #seed = 0;
  #answers: string[] = [];
  /** How many steps had been made before each answer. */
  #stepsBefore: number[] = [];

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#trick.addEventListener("change", () => this.#begin());
    part("again").addEventListener("click", () => this.#begin());
    part("take-back").addEventListener("click", () => {
      this.#answers.pop();
      this.#perform();
    });
  }

  /** Starts a performance, unless one of this text is under way. */
  open(): void {
    const { text } = this.#editor;
    if (text === this.#text) return;
    this.#text = text;
    part("play-controls").hidden = true;
    let hasTricks = false;
    this.#engine.ask({ kind: "read", text }, (event) => {
      this.#tellTrouble(event);
      if (event.kind === "done" && hasTricks) this.#begin();
      if (event.kind !== "read") return;
      const earlier = this.#trick.value;
      const ids = event.items.filter(({ isTrick }) => isTrick).map(({ id }) => id);
      this.#trick.replaceChildren(...ids.map((id) => new Option(id, id, false, id === earlier)));
      hasTricks = ids.length > 0;
      part("play-controls").hidden = !hasTricks;
      if (!hasTricks) this.#say("Only a `trick` can be performed, and this script has none.");
    });
  }

  /** Ends any work for a performance that nobody is watching. */
  leave(): void {
    if (this.#engine.isBusy) this.#text = undefined;
    this.#engine.stop();
  }

  #begin(): void {
    this.#seed = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    this.#answers = [];
    this.#perform();
  }

  #perform(): void {
    const request = { text: this.#text ?? "", trick: this.#trick.value, seed: this.#seed, answers: [...this.#answers] };
    part("turn").ariaBusy = "true";
    this.#engine.ask({ kind: "play", ...request }, (event) => {
      this.#tellTrouble(event);
      if (event.kind === "played") this.#show(event);
      if (event.kind === "done") part("turn").ariaBusy = "false";
    });
  }

  #answer(typed: string): void {
    if (this.#engine.isBusy) return;
    this.#answers.push(typed);
    this.#perform();
  }

  #tellTrouble(event: EngineEvent): void {
    if (event.kind === "mistake") this.#say(`Line ${event.mark.line} cannot be read: ${event.mark.message}`);
    if (event.kind === "refused" || event.kind === "crashed") this.#say(trouble(event));
  }

  #say(message: string): void {
    part("told").replaceChildren(make("p", "remark", ...words(message)));
    part("turn").replaceChildren();
    part("stage").replaceChildren();
  }

  #show({ html, steps, question, refusal, ending }: Played): void {
    if (refusal) this.#answers.pop();
    const asked = this.#answers.length;
    this.#stepsBefore[asked] = steps.length;
    part("take-back").setAttribute("aria-disabled", String(asked === 0));

    const recent = steps.slice(this.#stepsBefore[asked - 1] ?? 0);
    const told = [...(recent.length > MOST_TOLD ? ["…"] : []), ...recent.slice(-MOST_TOLD)];
    const last = question ?? ending;
    part("told").replaceChildren(
      ...told.map((step) => make("p", "", ...words(step))),
      ...(refusal ? [make("p", "remark", ...words(refusal))] : []),
      make("p", ending?.counts && !ending.has_worked ? "says refuted" : "says", ...words(last?.words ?? "")),
    );

    const hadFocus = part("turn").contains(document.activeElement);
    const again = button("main", () => this.#begin(), "Perform it again");
    part("turn").replaceChildren(question ? this.#form(question) : again);
    if (hadFocus) part("turn").querySelector<HTMLElement>("input, button")?.focus();

    part("stage").replaceChildren(parse(html));
    setUpPerformances(part("stage"));
    for (const slider of part("stage").querySelectorAll("input")) {
      slider.value = slider.max;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (question) this.#editor.markPerformed(question.line);
  }

  #form({ words: question, options }: NonNullable<Played["question"]>): HTMLElement {
    const form = make("form", "controls");
    if (options.length > 0) {
      const option = (label: string): HTMLElement =>
        button(/[♥♦]/.test(label) ? "red" : "", () => this.#answer(label), label);
      form.append(...options.map(option));
    } else {
      const field = make("input", "");
      field.ariaLabel = question;
      field.autocapitalize = "off";
      form.append(field, make("button", "main", "Answer"));
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        this.#answer(field.value.trim());
      });
    }
    form.append(button("chance", () => this.#answer(""), "Leave it to chance"));
    return form;
  }
}
