// What the editor knows of the language: enough to colour, indent and complete it. Only the engine reads it.

import contents from "built:contents";
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import {
  HighlightStyle,
  indentService,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { make, words } from "./dom.ts";
import { PALETTE, plain } from "./palette.ts";

const ITEMS = "trick claim table theorem def routine".split(" ");
const KEYWORDS = new Set(
  `all and any anywhere as at bottom by cases choose cut deal deduce do each else end face find for from gather given if
   implies in induction insert into invariant knowing let list mod move moves nat not of on or order overhand packet piles
   place records repeat riffle route say show shuffle take tally then times to top turn under up using weave weighted
   where while`.split(/\s+/),
);
const BUILT_IN = new Set(contents.words.map((word) => word.name));
const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const NAME_AHEAD = new RegExp(`^${NAME.source}`, "u");
const OPENS_BLOCK = /^\s*(repeat|while|for each|if|else|find route)\b(?!.*\bend\s*$)|:\s*$/;

function token(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^["“][^"”]*["”]?/)) return "string";
  if (stream.match(/^\d[\d_]*(e\d+)?/)) return "number";
  const startsLine = stream.column() === stream.indentation();
  if (!stream.match(NAME_AHEAD)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  if (startsLine && ITEMS.includes(word)) return "keyword";
  if (BUILT_IN.has(word) && (stream.peek() === "(" || !KEYWORDS.has(word))) return "builtin";
  return KEYWORDS.has(word) ? "keyword" : null;
}

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#565e68", fontStyle: "italic" },
  { tag: tags.keyword, color: "#00619a", fontWeight: "600" },
  { tag: tags.standard(tags.variableName), color: "#7a3e9d" },
  { tag: [tags.number, tags.string], color: "#a03500" },
]);

const phrases: Completion[] = Object.values(PALETTE)
  .flat()
  .map(({ template, help }) =>
    snippetCompletion(template, { label: plain(template).split("\n")[0] ?? "", detail: help, boost: 1 }),
  );
const builtIns: Completion[] = contents.words.map(({ name, usage, help }) => {
  const option = { label: name, displayLabel: usage, detail: help.replaceAll("`", "") };
  return usage.includes("(") ? snippetCompletion(`${name}(\${})`, option) : option;
});

function complete(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(NAME);
  const from = typed?.from ?? context.pos;
  const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  const isInWords = /#|^[^"]*("[^"]*"[^"]*)*"[^"]*$/.test(before);
  if (isInWords || (!typed && !context.explicit)) return null;

  const elsewhere = `${context.state.sliceDoc(0, from)} ${context.state.sliceDoc(context.pos)}`;
  const names = elsewhere.replace(/#.*|"[^"\n]*"/g, "").match(new RegExp(NAME, "gu")) ?? [];
  const plainWords = [...new Set([...names, ...KEYWORDS])].filter((name) => KEYWORDS.has(name) || !BUILT_IN.has(name));
  const options: Completion[] = [
    ...(before.trim() ? [] : phrases),
    ...builtIns,
    ...plainWords.map((label) => ({ label })),
  ];
  const start = typed?.text ?? "";
  const offered = options.filter(({ label, detail }) => label.startsWith(start) && (detail || label !== start));
  return { from, options: offered };
}

function helpAt(view: EditorView, position: number): Tooltip | null {
  const range = view.state.wordAt(position);
  const name = range && view.state.sliceDoc(range.from, range.to);
  const entries = contents.words.filter((word) => word.name === name);
  if (!range || entries.length === 0) return null;
  const lines = entries.map(({ usage, help }) => make("p", "", make("code", "", usage), " ", ...words(help)));
  return { pos: range.from, end: range.to, above: true, create: () => ({ dom: make("div", "help", ...lines) }) };
}

const language = StreamLanguage.define({
  token,
  languageData: { commentTokens: { line: "#" }, autocomplete: complete, indentOnInput: /^\s*(end|else)$/ },
});

const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  if (line.from === 0) return 0;
  const above = context.lineAt(line.from - (context.simulatedBreak === line.from ? 0 : 1), -1);
  const opens = OPENS_BLOCK.test(above.text.replace(/#.*/, ""));
  const closes = /^\s*(end|else)\b/.test(line.text);
  return Math.max(0, context.lineIndent(above.from, -1) + context.unit * (Number(opens) - Number(closes)));
});

export const claimLanguage: Extension = [language, syntaxHighlighting(colours), indentation, hoverTooltip(helpAt)];
