// The tabs beside the editor, with the keys that ARIA's tabs pattern gives them.

import { part } from "./dom.ts";

const TABS = ["answer", "play", "reference"] as const;
export type Tab = (typeof TABS)[number];

export class Tabs {
  current: Tab = "answer";
  readonly #onSelect: (tab: Tab) => void;

  constructor(onSelect: (tab: Tab) => void) {
    this.#onSelect = onSelect;
    TABS.forEach((tab, place) => {
      part(`${tab}-tab`).addEventListener("click", () => this.select(tab));
      part(`${tab}-tab`).addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = step && TABS.at((place + step) % TABS.length);
        if (!next) return;
        this.select(next);
        part(`${next}-tab`).focus();
      });
    });
  }

  select(chosen: Tab): void {
    this.current = chosen;
    for (const tab of TABS) {
      part(tab).hidden = tab !== chosen;
      part(`${tab}-tab`).setAttribute("aria-selected", String(tab === chosen));
      part(`${tab}-tab`).tabIndex = tab === chosen ? 0 : -1;
    }
    this.#onSelect(chosen);
  }
}
