// The licences of all that is in the page: the crates of the engine, and the packages of its script.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cargo, TARGET } from "./engine.ts";
import { read, WEB } from "./paths.ts";

interface Package {
  name: string;
  version: string;
  license: string;
  authors?: string[];
  folder: string;
}

function crates(): Package[] {
  const linked = cargo("tree", "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none").split("\n");
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET));
  return (packages as (Package & { manifest_path: string; source: string | null })[])
    .filter(({ name, version, source }) => source && linked.includes(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackages(): Package[] {
  const locked: Record<string, Package & { dev?: true }> = JSON.parse(read("web/package-lock.json")).packages;
  return Object.entries(locked)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path, found]) => ({ ...found, name: path.replace(/.*node_modules\//, ""), folder: join(WEB, path) }));
}

/** Where a package offers a choice of licences, we take MIT. */
function textOf({ folder, license, authors }: Package): string {
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .map((entry) => entry.name);
  const mit = license?.includes("AND") ? [] : files.filter((file) => /mit/i.test(file));
  const texts = (mit.length ? mit : files).sort().map((file) => readFileSync(join(folder, file), "utf8"));
  return (
    texts.join("\n").replaceAll("\r", "").trim() ||
    `By ${authors?.join(", ").replace(/ <.*?>/g, "")}. The package holds no text of its licence.`
  );
}

export function licences(): string {
  const byText = new Map<string, string[]>();
  for (const found of [...npmPackages(), ...crates()]) {
    const text = textOf(found);
    byText.set(text, [...(byText.get(text) ?? []), `${found.name} ${found.version} (${found.license})`]);
  }
  const sections = Array.from(byText, ([text, names]) => `${names.sort().join("\n")}\n\n${text}\n`).sort();
  const opening = "The workbench holds Rust's standard library (MIT OR Apache-2.0), and these packages.\n";
  return [opening, ...sections].join(`\n${"=".repeat(40)}\n\n`);
}
