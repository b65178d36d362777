// Runs the engine for one request. `engine/src/lib.rs` is the other side of this boundary.

import type { EngineEvent, Listener, Request } from "./protocol.ts";

const PROGRESS_EVERY_MS = 100;
/** A trap with no panic is a failed allocation, of which Rust tells nobody. Browsers word these two in their own ways. */
const TRAP = /unreachable/i;
const FULL_STACK = /call stack|too much recursion/i;

interface Exports {
  memory: WebAssembly.Memory;
  answer(length: number): void;
}

/** Each request has an instance of its own, so that a crash leaves nothing behind and memory is given back. */
export function answer(module: WebAssembly.Module, request: Request, send: Listener): void {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  let engine: Exports;
  let panic = "";
  let lastProgress = performance.now();
  const view = (start: number, length: number): Uint8Array => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  const text = (start: number, length: number): string => new TextDecoder().decode(view(start, length));

  const page = {
    milliseconds: (): number => performance.now(),
    read_request: (start: number, length: number): void => view(start, length).set(bytes),
    event: (start: number, length: number): void => send(JSON.parse(text(start, length))),
    panicked: (start: number, length: number): void => {
      panic = text(start, length);
    },
    progress: (start: number, length: number, done: number, total: number): void => {
      if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
      lastProgress = performance.now();
      send({ kind: "progress", label: text(start, length), done, total });
    },
  };
  try {
    engine = new WebAssembly.Instance(module, { ...unusedImports(module), page }).exports as unknown as Exports;
    engine.answer(bytes.length);
  } catch (error) {
    send(crash(panic, String(error)));
  }
  send({ kind: "done" });
}

/** plotters links wasm-bindgen, to measure text in a page. The core measures text itself, and never calls these. */
function unusedImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const missing = (): never => {
      throw new Error(`the engine called ${name}, which a worker lacks`);
    };
    imports[from] = { ...imports[from], [name]: missing };
  }
  return imports;
}

function crash(panic: string, error: string): EngineEvent {
  if (panic) return { kind: "crashed", cause: panic.includes("capacity overflow") ? "memory" : "fault", detail: panic };
  if (FULL_STACK.test(error)) return { kind: "crashed", cause: "stack", detail: error };
  return {
    kind: "crashed",
    cause: TRAP.test(error) || /out of memory/i.test(error) ? "memory" : "fault",
    detail: error,
  };
}
