// Where the build finds things.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB: string = resolve(fileURLToPath(import.meta.url), "../..");
export const ROOT: string = resolve(WEB, "..");

/** A file, by its path from the top of the repository. */
export function read(path: string): string {
  return readFileSync(resolve(ROOT, path), "utf8");
}
