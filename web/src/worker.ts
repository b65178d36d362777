// The worker in which the engine runs, so that the page stays free to stop it.

import type { Request } from "./protocol.ts";
import { answer } from "./wasm.ts";

addEventListener("message", ({ data }: MessageEvent<{ module: WebAssembly.Module; request: Request }>) => {
  answer(data.module, data.request, (event) => postMessage(event));
});
