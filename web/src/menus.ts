// The dialogs: opening a script, the palette, the settings, saving and sharing.

import contents from "built:contents";
import { button, make, notify, part } from "./dom.ts";
import { allDrafts, type Draft, deleteDraft, type Session, withoutHash } from "./drafts.ts";
import { download, readScript, stemOf } from "./files.ts";
import { toHash } from "./link.ts";
import { PALETTE, type Phrase, plain } from "./palette.ts";
import { type Settings, USUAL_SETTINGS } from "./protocol.ts";

const NEW_TRICK = "# My trick\ntrick mine:\n  packet deck = new_deck\n";

/** Lets the button `name` show the dialog `name-dialog`, and gives a way to close it. */
function dialog(name: string, prepare?: () => void): () => void {
  const box = part<HTMLDialogElement>(`${name}-dialog`);
  part(name).addEventListener("click", () => {
    prepare?.();
    box.showModal();
  });
  box.querySelector(".close")?.addEventListener("click", () => box.close());
  return () => box.close();
}

function group(title: string, choices: HTMLElement[]): HTMLElement {
  return make("section", "", make("h3", "", title), make("div", "choices", ...choices));
}

/** The first comment, or else the first line. */
function titleOf({ script }: Draft): string {
  return /[^#\s].{0,70}/u.exec(script.text)?.[0] ?? "An empty script";
}

export function setUpOpen(session: Session): void {
  const close = dialog("open", listDrafts);
  const open: Session["open"] = (script, draftId) => {
    close();
    session.open(script, draftId);
  };

  function listDrafts(): void {
    const rows = allDrafts().map(([id, draft]) => {
      const when = new Date(draft.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const about = make("small", "", `${draft.script.name}, ${when}`);
      const remove = (): void => {
        if (!confirm(`Delete the draft “${titleOf(draft)}”?`)) return;
        deleteDraft(id);
        listDrafts();
        part("new").focus();
      };
      const bin = button("", remove, "Delete");
      bin.ariaLabel = `Delete ${titleOf(draft)}`;
      return make(
        "div",
        "draft",
        button("", () => open(draft.script, id), titleOf(draft), about),
        bin,
      );
    });
    part("drafts").replaceChildren(...(rows.length ? [group("Your drafts, kept in this browser", rows)] : []));
  }

  async function openFile(file: File | undefined): Promise<void> {
    if (!file) return;
    close();
    try {
      open({ name: file.name, text: await readScript(file), settings: USUAL_SETTINGS });
    } catch (error) {
      notify(`${file.name} cannot be opened: ${error instanceof Error ? error.message : error}.`);
    }
  }

  const titles = [...new Set(contents.examples.map((example) => example.group))];
  const examplesOf = (title: string): HTMLElement[] =>
    contents.examples
      .filter((example) => example.group === title)
      .map((example) => button("", () => open(example.script), example.title));
  part("examples").append(...titles.map((title) => group(title, examplesOf(title))));

  const picker = part<HTMLInputElement>("picker");
  part("new").addEventListener("click", () => open({ name: "mine.claim", text: NEW_TRICK, settings: USUAL_SETTINGS }));
  part("pick").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    void openFile(picker.files?.[0]);
    picker.value = "";
  });
  // A file that is dropped would otherwise take the page's place, or land in the middle of the script.
  const takeFile = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    void openFile(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", takeFile, true);
  addEventListener("drop", takeFile, true);
}

export function setUpPalette(insert: (phrase: Phrase) => void): void {
  const close = dialog("insert");
  const choice = (phrase: Phrase): HTMLElement => {
    const choose = (): void => {
      close();
      insert(phrase);
    };
    return button(
      "",
      choose,
      make("code", "", plain(phrase.template).split("\n")[0] ?? ""),
      make("small", "", phrase.help),
    );
  };
  part("palette").append(...Object.entries(PALETTE).map(([title, phrases]) => group(title, phrases.map(choice))));
}

export function setUpSettings(session: Session, change: (settings: Settings) => void): void {
  const field = (name: keyof Settings): HTMLInputElement => part(`setting-${name}`);
  const typed = ["sample", "seed", "memory", "budget"] as const;
  const close = dialog("settings", () => {
    for (const name of typed) field(name).value = session.script.settings[name];
    field("all").checked = session.script.settings.all;
  });
  part("settings-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const settings = { ...USUAL_SETTINGS, all: field("all").checked };
    for (const name of typed) settings[name] = field(name).value.trim();
    close();
    change(settings);
  });
}

export function setUpSave(session: Session): void {
  const name = part<HTMLInputElement>("file-name");
  const close = dialog("save", () => {
    name.value = session.script.name;
  });
  part("save-form").addEventListener("submit", (event) => {
    event.preventDefault();
    session.change({ name: `${stemOf(name.value.trim())}.claim` });
    download(session.script.name, session.script.text);
    session.markSaved();
    close();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    part("save").click();
  });
}

export function setUpShare(session: Session): void {
  const link = part<HTMLTextAreaElement>("link");
  dialog("share", () => {
    link.value = withoutHash() + toHash(session.script);
    part("on-disk").hidden = location.protocol !== "file:";
    part("copied").textContent = "";
  });
  part("copy").addEventListener("click", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      part("copied").textContent = "Copied.";
    } catch {
      part("copied").textContent = "The link is selected, for you to copy.";
    }
  });
}

export function setUpLicences(): void {
  dialog("licences");
}
