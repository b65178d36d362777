// Links that carry a script: `#text=` and the percent-encoded text, after any settings, as in `#sample=1000&text=…`.

import { type Script, type Settings, USUAL_SETTINGS } from "./protocol.ts";

const FORM = /^#((?:[a-z]+=[^&]*&)*?)text=(.*)$/s;
const TYPED_SETTINGS = ["sample", "seed", "memory", "budget"] as const;

export function toHash({ text, settings }: Script): string {
  const given = TYPED_SETTINGS.filter((name) => settings[name]).map((name) => `${name}=${encode(settings[name])}`);
  return `#${[...given, ...(settings.all ? ["all=yes"] : []), `text=${encode(text)}`].join("&")}`;
}

/** Mail and chat programs end a link at a bracket or a last full stop, so those are encoded too. */
function encode(text: string): string {
  const encoded = encodeURIComponent(text.toWellFormed());
  return encoded.replace(/[!'()*]|[.~_-]$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** `isWhole` is false if the link was cut short in an escape, or was not encoded as UTF-8. */
export function fromHash(hash: string): { script: Script; isWhole: boolean } | undefined {
  const [, before, encoded] = FORM.exec(hash) ?? [];
  if (encoded === undefined) return undefined;
  const given = new URLSearchParams(before);
  const settings: Settings = { ...USUAL_SETTINGS, all: given.has("all") };
  for (const name of TYPED_SETTINGS) settings[name] = given.get(name) ?? "";
  const name = "shared.claim";
  try {
    return { script: { name, text: decodeURIComponent(encoded), settings }, isWhole: true };
  } catch {
    // This reading keeps a stray `%` as it is.
    const text = new URLSearchParams(`text=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? "";
    return { script: { name, text, settings }, isWhole: false };
  }
}
