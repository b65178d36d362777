// Files on the visitor's computer.

const MAX_BYTES = 1_000_000;
const TYPES: Record<string, string> = { csv: "text/csv", svg: "image/svg+xml", json: "application/json" };

/** A browser adds `.txt` to the name of plain text, so other endings go as bytes. */
export function blobOf(name: string, text: string): Blob {
  return new Blob([text], { type: TYPES[name.split(".").pop() ?? ""] ?? "application/octet-stream" });
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blobOf(name, text));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function stemOf(name: string): string {
  return name.replace(/(\.claim)?(\.txt)?$/i, "") || "mine";
}

/** The text of a script. An error's message names the cause, for people. */
export async function readScript(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error("it is larger than the limit of 1 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decode(bytes);
  if (text.includes("\0")) throw new Error("it is not plain text. From a word processor, save it as plain text first");
  return text;
}

/** Notepad and Word also save as UTF-16, which has a mark, and in the old encoding of Windows, which has none. */
function decode(bytes: Uint8Array): string {
  const mark = String(bytes.subarray(0, 2));
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
