// The editor, which is CodeMirror, and the marks that the rest of the page puts in it.

import { acceptCompletion, autocompletion, moveCompletionSelection, snippet } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, undo } from "@codemirror/commands";
import { bracketMatching, getIndentation, IndentContext, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { make, words } from "./dom.ts";
import { claimLanguage } from "./language.ts";
import type { Phrase } from "./palette.ts";
import type { Mark } from "./protocol.ts";

/** The start of the line that is being performed, or null for none. */
const setPerformed = StateEffect.define<number | null>();
const performedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marked, transaction) {
    const start = transaction.effects.find((effect) => effect.is(setPerformed))?.value;
    if (start === undefined && !transaction.docChanged) return marked;
    return Decoration.set(typeof start === "number" ? [Decoration.line({ class: "performed" }).range(start)] : []);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function acceptFirstCompletion(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** Whether the cursor has been put anywhere in this script. */
  #hasCursor = false;

  constructor(parent: HTMLElement, onChange: (text: string) => void, onCheck: () => void) {
    const check = (): boolean => {
      onCheck();
      return true;
    };
    this.#extensions = [
      keymap.of([
        { key: "Mod-Enter", run: check },
        { key: "Tab", run: acceptFirstCompletion },
      ]),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      // Nothing is selected until an arrow key is pressed, so Enter at the end of a word still starts a new line.
      autocompletion({ selectOnOpen: false, icons: false }),
      [history(), lineNumbers(), lintGutter(), bracketMatching(), indentOnInput(), claimLanguage, performedLine],
      placeholder("Type a trick here, or press Insert."),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Your script", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        this.#hasCursor ||= update.selectionSet || update.view.hasFocus;
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /** The text as the editor holds it, with `\n` to end each line. Marks count in this. */
  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows another script, with no past to undo. */
  load(text: string): void {
    this.#view.setState(EditorState.create({ doc: text.replace(/^\ufeff+/, ""), extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTop = 0;
    this.#hasCursor = false;
  }

  undo(): void {
    undo(this.#view);
  }

  mark(errors: Mark[], warnings: Mark[]): void {
    const { state } = this.#view;
    const place = ({ from, to, message }: Mark, severity: Diagnostic["severity"]): Diagnostic => ({
      from: Math.min(from, state.doc.length),
      to: Math.min(to, state.doc.length),
      severity,
      message,
      renderMessage: () => make("span", "", ...words(message)),
    });
    const marks = [...errors.map((mark) => place(mark, "error")), ...warnings.map((mark) => place(mark, "warning"))];
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goTo({ from }: Mark): void {
    this.#view.dispatch({ selection: { anchor: Math.min(from, this.#view.state.doc.length) }, scrollIntoView: true });
    this.#view.focus();
  }

  /** Marks the line that is being performed. Only the editor scrolls, so the cards stay in sight. */
  markPerformed(number: number | null): void {
    const { state, scrollDOM } = this.#view;
    const start = number !== null && number >= 1 && number <= state.doc.lines ? state.doc.line(number).from : null;
    this.#view.dispatch({ effects: setPerformed.of(start) });
    if (start === null) return;
    const { top, bottom } = this.#view.lineBlockAt(start);
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  /** Puts a phrase on a line of its own, after the cursor's. An item goes at the end, as does any if there is no cursor. */
  insert({ template, isItem }: Phrase): void {
    const { state } = this.#view;
    const atEnd = isItem || !this.#hasCursor;
    const line = state.doc.lineAt(atEnd ? this.text.trimEnd().length : state.selection.main.head);
    const isBlank = line.text.trim() === "";
    const from = isBlank ? line.from : line.to;
    const context = new IndentContext(state, isBlank ? {} : { simulateBreak: from });
    const indent = isItem ? "" : " ".repeat(getIndentation(context, from) ?? 0);
    const opening = (isBlank ? "" : isItem ? "\n\n" : "\n") + indent;
    const start = from + opening.length;
    this.#view.dispatch({ changes: { from, to: line.to, insert: opening }, selection: { anchor: start } });
    snippet(template)(this.#view, null, start, start);
    this.#view.focus();
  }
}
