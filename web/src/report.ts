// Puts the engine's report on the page, with its tables and charts held in memory in place of files.

import { setUpPerformances } from "built:report";
import { parse } from "./dom.ts";
import { blobOf } from "./files.ts";

/** An item may have any name, so its anchor is kept apart from the page's own ids. */
const ANCHOR_PREFIX = "item:";

export class Report {
  readonly element: HTMLElement = document.createElement("div");
  /** The address of each file, by its name. */
  readonly #files = new Map<string, string>();

  addItem(html: string, files: [string, string][]): void {
    for (const [name, text] of files) this.#files.set(name, URL.createObjectURL(blobOf(name, text)));
    this.element.append(this.#adopt(html));
    setUpPerformances(this.element);
  }

  /** Puts the rest of the report round the items. They stay as they are, since one may be in use. */
  finish(html: string): void {
    const whole = this.#adopt(html);
    const focused = document.activeElement;
    const shown = new Map(Array.from(this.element.children, (item) => [item.id, item]));
    for (const item of whole.querySelectorAll("article[id]")) item.replaceWith(shown.get(item.id) ?? item);
    this.element.replaceChildren(whole);
    setUpPerformances(this.element);
    if (focused instanceof HTMLElement && this.element.contains(focused)) focused.focus({ preventScroll: true });
  }

  release(): void {
    for (const address of this.#files.values()) URL.revokeObjectURL(address);
  }

  #adopt(html: string): DocumentFragment {
    const markup = parse(html);
    for (const anchored of markup.querySelectorAll("[id]")) anchored.id = ANCHOR_PREFIX + anchored.id;
    for (const attribute of ["href", "src", "srcset"]) {
      for (const element of markup.querySelectorAll(`[${attribute}]`)) {
        const name = element.getAttribute(attribute) ?? "";
        const address = name.startsWith("#") ? `#${ANCHOR_PREFIX}${name.slice(1)}` : this.#files.get(name);
        if (address === undefined) element.remove();
        else element.setAttribute(attribute, address);
        if (element instanceof HTMLAnchorElement && this.#files.has(name)) element.download = name;
      }
    }
    return markup;
  }
}
