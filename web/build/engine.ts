// Compiles the engine, and records what it was compiled from.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import type { EngineEvent, Request } from "../src/protocol.ts";
import { answer } from "../src/wasm.ts";
import { ROOT, read, WEB } from "./paths.ts";

export const TARGET = "wasm32-unknown-unknown";
const HEADER_BYTES = 8;
const CUSTOM_SECTION = 0;
const CRATE = join(WEB, "engine");

export interface Engine {
  bytes: Buffer;
  /** A digest of its sources. Unlike the bytes, it is the same on every machine and in every folder. */
  sources: string;
  ask(request: Request): EngineEvent[];
}

export function cargo(...words: string[]): string {
  // A panic names its file, and the page must not tell where it was built.
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  const folders: Record<string, string> = { [ROOT]: "sleightless", [registries]: "crates" };
  for (const registry of existsSync(registries) ? readdirSync(registries) : []) {
    folders[join(registries, registry)] = "crates";
  }
  const flags = Object.entries(folders).map(([folder, name]) => `--remap-path-prefix=${folder}=${name}`);
  const env = { ...process.env, CARGO_TARGET_DIR: join(CRATE, "target"), CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  return execFileSync("cargo", words, {
    cwd: CRATE,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1e8,
  });
}

export function compileEngine(profile: "release" | "dev"): Engine {
  // The engine takes the program's own version of each crate. Cargo drops those that it does not need.
  copyFileSync(join(ROOT, "Cargo.lock"), join(CRATE, "Cargo.lock"));
  cargo("fetch", "--target", TARGET);
  cargo("build", "--target", TARGET, "--profile", profile);
  const folder = join(CRATE, "target", TARGET, profile === "dev" ? "debug" : profile);
  const bytes = withoutCustomSections(readFileSync(join(folder, "engine.wasm")));
  const module = new WebAssembly.Module(bytes);
  const ask = (request: Request): EngineEvent[] => {
    const events: EngineEvent[] = [];
    answer(module, request, (event) => events.push(event));
    return events;
  };
  return { bytes, sources: digest(profile, readFileSync(join(folder, "engine.d"), "utf8")), ask };
}

/** wasm-bindgen leaves 400 kB of notes for a tool that is not used here. A section is an id, a LEB128 size and its body. */
function withoutCustomSections(module: Buffer): Buffer {
  const kept = [module.subarray(0, HEADER_BYTES)];
  for (let start = HEADER_BYTES, end = start; start < module.length; start = end) {
    let size = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = module.readUInt8(++end);
      size |= (byte & 0x7f) << shift;
    }
    end += 1 + size;
    if (module[start] !== CUSTOM_SECTION) kept.push(module.subarray(start, end));
  }
  return Buffer.concat(kept);
}

/** `rule` is cargo's list, in make's syntax, of the files that the compiler read. The native side is not among them. */
function digest(profile: string, rule: string): string {
  const listed = rule
    .slice(rule.indexOf(": ") + 2)
    .trim()
    .split(/(?<!\\) /);
  const files = listed.map((file) => relative(ROOT, resolve(CRATE, file.replaceAll("\\ ", " "))));
  const hash = createHash("sha256").update(profile);
  for (const file of [...new Set([...files, "web/engine/Cargo.toml", "web/engine/Cargo.lock"])].sort()) {
    hash.update(`\0${file}\0${read(file)}`);
  }
  return hash.digest("hex");
}
