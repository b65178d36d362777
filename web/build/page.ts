// Puts the script, the style, the reference and the engine into one file.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { build, type Plugin, transform } from "esbuild";
import type { Engine } from "./engine.ts";
import { contents, escapeHtml, referenceHtml } from "./manual.ts";
import { read, WEB } from "./paths.ts";

const BROWSERS = ["chrome111", "firefox119", "safari16.4"];
const REPORT_SCRIPTS = ["elements", "layout", "performance"];

/** `modules` are the sources of those that `src/built.d.ts` declares. */
async function bundle(entry: string, modules: Record<string, string>): Promise<string> {
  const built: Plugin = {
    name: "built",
    setup(hooks) {
      hooks.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      hooks.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: modules[path] ?? "" }));
    },
  };
  const { outputFiles } = await build({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: BROWSERS,
    loader: { ".claim": "text" },
    plugins: [built],
  });
  return outputFiles.map((file) => file.text).join("");
}

export async function page(engine: Engine, licences: string): Promise<string> {
  const own = contents(engine);
  const script = await bundle("src/main.ts", {
    "built:worker": `export default ${JSON.stringify(await bundle("src/worker.ts", {}))}`,
    "built:contents": `export default ${JSON.stringify(own)}`,
    "built:report": `${REPORT_SCRIPTS.map((name) => read(`src/report/${name}.js`)).join("\n")}\nexport { setUpPerformances };`,
  });
  if (/<\/script|<!--/i.test(script)) throw new Error("the script holds markup that would end it");
  const style = read("src/report/style.css") + read("web/src/workbench.css");
  const parts: Record<string, string> = {
    script,
    scriptDigest: `sha256-${createHash("sha256").update(script).digest("base64")}`,
    style: (await transform(style, { loader: "css", minify: true, target: BROWSERS })).code,
    reference: referenceHtml(own.words),
    licences: escapeHtml(licences),
    engine: gzipSync(engine.bytes, { level: 9 }).toString("base64"),
    engineSources: engine.sources,
  };
  return read("web/src/page.html").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
}

/** All of a page that is the same wherever it is built. The digest of the engine's sources is part of that. */
export function withoutEngine(html: string): string {
  return html.replace(/(id="engine">)[^<]*/, "$1");
}
