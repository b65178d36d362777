// Keeps work. Each entry of the tab's history is a visit, with a script of its own, which reload and Back bring back.
// At its first change a visit also becomes a draft, which outlives the tab. No visit writes over words that it has not
// seen, and one whose words another tab has replaced saves them again: either way there are then two drafts.

import { notify } from "./dom.ts";
import { fromHash } from "./link.ts";
import type { Script } from "./protocol.ts";
import { newId, Store } from "./storage.ts";

export interface Draft {
  script: Script;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
}

interface Visit {
  script: Script;
  /** When this visit last changed the script, or 0. */
  changed: number;
  /** The draft that it writes to, and the text that it last saw there. */
  draft: { id: string; text: string } | null;
}

const drafts = new Store<Draft>(() => localStorage, "draft");
const storedVisits = new Store<Visit>(() => sessionStorage, "visit");

/** The latest first. */
export function allDrafts(): [string, Draft][] {
  return drafts.entries().sort(([, one], [, other]) => other.changed - one.changed);
}

export function deleteDraft(id: string): void {
  drafts.delete(id);
}

export class Session {
  /** Back must work even where nothing can be stored. */
  readonly #visits = new Map<string, Visit>();
  readonly #unsaved = new Set<Visit>();
  readonly #starter: Script;
  readonly #show: (script: Script) => void;
  #id = "";
  #visit: Visit;

  /** `show` is called whenever another script takes the place of the one on the page. */
  constructor(starter: Script, show: (script: Script) => void) {
    this.#starter = starter;
    this.#show = show;
    this.#visit = { script: starter, changed: 0, draft: null };
  }

  get script(): Script {
    return this.#visit.script;
  }

  start(): void {
    addEventListener("popstate", () => this.#arrive());
    addEventListener("storage", () => this.#keepOwnWords());
    addEventListener("pageshow", () => this.#keepOwnWords());
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size > 0) event.preventDefault();
    });
    this.#arrive();
  }

  /** Opens a script as a new entry of the history. */
  open(script: Script, draftId?: string): void {
    const id = newId();
    history.pushState({ visit: id }, "", withoutHash());
    notify();
    this.#enter(id, { script, changed: 0, draft: draftId ? { id: draftId, text: script.text } : null });
  }

  change(change: Partial<Script>): void {
    const visit = this.#visit;
    visit.script = { ...visit.script, ...change };
    // An example that is only checked another way is not yet anyone's work.
    if (change.text !== undefined || visit.draft) {
      visit.changed = Date.now();
      this.#saveDraft();
    }
    this.#saveVisit();
    // The link no longer tells what is on the page.
    if (location.hash) history.replaceState(history.state, "", withoutHash());
  }

  /** The script is safe in a file. */
  markSaved(): void {
    this.#unsaved.delete(this.#visit);
  }

  /** Shows the entry of the history at which the tab now is. */
  #arrive(): void {
    const knownId = String(history.state?.visit);
    const known = this.#visits.get(knownId) ?? storedVisits.get(knownId);
    notify();
    if (known) {
      this.#enter(knownId, known);
    } else {
      const id = newId();
      history.replaceState({ visit: id }, "");
      this.#enter(id, this.#firstVisit());
    }
  }

  /** The script of the link, or else the latest draft, or else the starter. */
  #firstVisit(): Visit {
    const linked = fromHash(location.hash);
    if (linked?.isWhole === false) notify("This link is damaged, perhaps cut short. Here is what could be read of it.");
    if (linked) return { script: linked.script, changed: 0, draft: null };
    const [id, draft] = allDrafts()[0] ?? [];
    if (!id || !draft) return { script: this.#starter, changed: 0, draft: null };
    return { script: draft.script, changed: 0, draft: { id, text: draft.script.text } };
  }

  #enter(id: string, visit: Visit): void {
    this.#id = id;
    this.#visit = visit;
    this.#saveVisit();
    this.#keepOwnWords();
    this.#show(visit.script);
  }

  #isReplaced(): boolean {
    const { draft } = this.#visit;
    const stored = draft && drafts.get(draft.id);
    return Boolean(stored && stored.script.text !== draft.text);
  }

  #keepOwnWords(): void {
    if (!this.#visit.changed || !this.#isReplaced()) return;
    this.#saveDraft();
    this.#saveVisit();
  }

  #saveDraft(): void {
    const visit = this.#visit;
    const isReplaced = this.#isReplaced();
    const id = visit.draft && !isReplaced ? visit.draft.id : newId();
    if (!drafts.set(id, { script: visit.script, changed: visit.changed })) {
      if (!this.#unsaved.has(visit)) {
        notify("This browser is not keeping your work: its storage is full or switched off. Use Save to keep a file.");
      }
      this.#unsaved.add(visit);
      return;
    }
    visit.draft = { id, text: visit.script.text };
    this.#unsaved.delete(visit);
    if (isReplaced) notify("This draft was also changed elsewhere. Both versions are kept, under Examples and drafts.");
  }

  #saveVisit(): void {
    this.#visits.set(this.#id, this.#visit);
    // An older copy must not come back on reload, in place of the draft.
    if (!storedVisits.set(this.#id, this.#visit)) storedVisits.delete(this.#id);
  }
}

export function withoutHash(): string {
  return location.href.replace(/#.*/s, "");
}
