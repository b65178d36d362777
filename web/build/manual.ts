// The reference and the examples, taken from the docs, the library and the built-ins' table.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Marked, type Tokens } from "marked";
import { type Contents, USUAL_SETTINGS, type Word } from "../src/protocol.ts";
import type { Engine } from "./engine.ts";
import { ROOT, read } from "./paths.ts";

type Example = Contents["examples"][number];

/** The pages on the language, in the order of the reference: tricks first, then all others that have an example. */
const PAGES: string[] = [...new Set(["tricks.md", ...readdirSync(join(ROOT, "docs")).sort()])]
  .filter((file) => file !== "extending.md" && read(`docs/${file}`).includes("```claim\n"))
  .map((file) => file.replace(/\.md$/, ""));

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function example(group: string, title: string, stem: string, text: string, sample: number | null): Example {
  const settings = { ...USUAL_SETTINGS, sample: sample?.toLocaleString("en") ?? "" };
  return { group, title, script: { name: `${stem}.claim`, text, settings } };
}

/** The first heading or comment, as far as its first full stop. */
function titleOf(text: string): string {
  return /^#+ *(.*?)(\.?$|(?<=\w{3})[.:] )/m.exec(text)?.[1] ?? "";
}

export function contents(engine: Engine): Contents {
  const [reference] = engine.ask({ kind: "reference" });
  if (reference?.kind !== "reference") throw new Error(`the engine answers ${JSON.stringify(reference)}`);
  const classics = reference.library.map(({ stem, text, sample }) =>
    example("Classic tricks", titleOf(text), stem, text, sample),
  );
  const explorations = readdirSync(join(ROOT, "experiments/claims"))
    .sort()
    .map((file) => {
      const text = read(`experiments/claims/${file}`);
      return example("Explorations", titleOf(text), file.replace(".claim", ""), text, null);
    });
  const fromDocs = PAGES.flatMap((page) => examplesOf(read(`docs/${page}.md`), engine));
  return { words: reference.words, examples: [...classics, ...fromDocs, ...explorations] };
}

/** Each `claim` block of a page that has an item, after as few of the earlier blocks as it needs to be read. */
function examplesOf(page: string, engine: Engine): Example[] {
  const itemsOf = (blocks: string[]): string[] | undefined => {
    const [event] = engine.ask({ kind: "read", text: blocks.join("\n") });
    return event?.kind === "read" ? event.items.map(({ id }) => id) : undefined;
  };
  const blocks = Array.from(page.matchAll(/^```claim\n(.*?)^```/gms), ([, block]) => block ?? "");
  return blocks.flatMap((block, place) => {
    let needed = blocks.slice(0, place);
    for (const earlier of needed.toReversed()) {
      const without = needed.filter((other) => other !== earlier);
      if (itemsOf([...without, block])) needed = without;
    }
    const ids = itemsOf([...needed, block])?.slice(itemsOf(needed)?.length);
    if (!ids?.[0]) return [];
    const title = ids.join(", ").replaceAll("_", " ");
    const text = [...needed, block].join("\n");
    return [example(`From the reference: ${titleOf(page)}`, title, ids[0], text, null)];
  });
}

function anchor(page: string, heading: string): string {
  return `doc:${page}:${heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-")}`;
}

function pageHtml(name: string): string {
  const page = read(`docs/${name}.md`);
  const marked = new Marked({
    renderer: {
      heading({ depth, text, tokens }: Tokens.Heading): string {
        return depth === 1
          ? ""
          : `<h${depth} id="${anchor(name, text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      // Only a link to another part of the reference leads anywhere from here.
      link({ href, tokens }: Tokens.Link): string {
        const [file, heading] = href.split("#");
        const target = file ? file.replace(/\.md$/, "") : name;
        const text = this.parser.parseInline(tokens);
        return PAGES.includes(target) ? `<a href="#${anchor(target, heading ?? "")}">${text}</a>` : text;
      },
      image: ({ text }: Tokens.Image): string => escapeHtml(text),
    },
  });
  const body = marked.parse(page, { async: false });
  return `<details id="${anchor(name, "")}"><summary>${escapeHtml(titleOf(page))}</summary>\n${body}</details>\n`;
}

export function referenceHtml(words: Word[]): string {
  const inline = (text: string): string => escapeHtml(text).replace(/`([^`]*)`/g, "<code>$1</code>");
  const rows = words.map(
    ({ usage, help }) => `<tr><td><code>${escapeHtml(usage)}</code></td><td>${inline(help)}</td></tr>\n`,
  );
  const table = `<table><thead><tr><th>Write</th><th>For</th></tr></thead><tbody>${rows.join("")}</tbody></table>`;
  return `${PAGES.map(pageHtml).join("")}<details><summary>Every function and stack</summary>${table}</details>`;
}
