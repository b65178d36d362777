// The page's hold on the engine: it unpacks it once, and runs one request at a time in a worker.

import workerCode from "built:worker";
import { part } from "./dom.ts";
import type { EngineEvent, Listener, Request } from "./protocol.ts";

/** A page that is opened from disk can fetch no file, so the engine is inside it, gzipped and in base 64. */
async function compile(): Promise<WebAssembly.Module> {
  const packed = await fetch(`data:application/gzip;base64,${part("engine").textContent}`);
  const bytes = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "content-type": "application/wasm" } }));
}

const compiled: Promise<WebAssembly.Module> = compile();
const workerAddress: string = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));

export class Engine {
  #worker: Worker | undefined;
  /** Whoever waits for the request that is running. */
  #listener: Listener | undefined;

  get isBusy(): boolean {
    return this.#listener !== undefined;
  }

  /** Stops any earlier request, of which nothing more is heard. */
  ask(request: Request, listener: Listener): void {
    this.stop();
    const own: Listener = (event) => listener(event);
    this.#listener = own;
    const post = (module: WebAssembly.Module): void => {
      if (this.#listener !== own) return;
      this.#worker ??= this.#start();
      this.#worker.postMessage({ module, request });
    };
    compiled.then(post).catch((error: unknown) => this.#fail(`this browser cannot start the engine: ${error}`));
  }

  /** The engine never yields, so the only way to stop it is to end its worker. */
  stop(): void {
    if (!this.isBusy) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#listener = undefined;
  }

  #start(): Worker {
    const worker = new Worker(workerAddress);
    worker.addEventListener("message", ({ data }: MessageEvent<EngineEvent>) => {
      if (worker !== this.#worker) return;
      const listener = this.#listener;
      if (data.kind === "done") this.#listener = undefined;
      listener?.(data);
    });
    worker.addEventListener("error", (error) => {
      if (worker === this.#worker) this.#fail(error.message || "this browser cannot start a worker");
    });
    return worker;
  }

  #fail(detail: string): void {
    const listener = this.#listener;
    this.stop();
    listener?.({ kind: "crashed", cause: "fault", detail });
    listener?.({ kind: "done" });
  }
}

/** What to tell people when the engine stops without an answer. */
export function trouble(event: EngineEvent & { kind: "crashed" | "refused" }): string {
  if (event.kind === "refused") return `${event.message.charAt(0).toUpperCase()}${event.message.slice(1)}.`;
  switch (event.cause) {
    case "stack":
      return "This nests too deeply for a browser. Use fewer levels of brackets or calls, or the command line, which has more room.";
    case "memory":
      return "This needs more memory than the browser gives. Try a smaller case, or the command line.";
    case "fault":
      return `The checker broke down. That is a fault in sleightless or the browser, and no verdict on your script (${event.detail}).`;
  }
}
