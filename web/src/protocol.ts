// The requests that the engine takes and the events that it sends. `src/workbench/` gives the same shapes in Rust.

/** The flags of `check`, as they were typed. An empty one is not given. */
export interface Settings {
  sample: string;
  seed: string;
  memory: string;
  budget: string;
  all: boolean;
}

export const USUAL_SETTINGS: Settings = { sample: "", seed: "", memory: "", budget: "", all: false };

export interface Script {
  /** The name of its file. */
  name: string;
  text: string;
  settings: Settings;
}

export type Request =
  | ({ kind: "check" } & Script)
  | { kind: "read"; text: string }
  | { kind: "play"; text: string; trick: string; seed: number; answers: string[] }
  | { kind: "reference" };

/** A place in the text, in UTF-16 units. */
export interface Mark {
  from: number;
  to: number;
  line: number;
  message: string;
}

export interface Heading {
  id: string;
  isTrick: boolean;
}

/** A built-in function or constant. */
export interface Word {
  name: string;
  usage: string;
  help: string;
}

export interface Checked {
  kind: "checked";
  verdict: string;
  summary: string;
  /** Whether it is a trick that was too large to follow. */
  wantsSample: boolean;
  html: string;
  files: [name: string, text: string][];
  /** What `check --json --story` gives for the item. */
  json: string;
  mark: Mark | null;
}

/** A performance as far as the spectator's answers take it. */
export interface Played {
  kind: "played";
  html: string;
  steps: string[];
  question: { line: number; words: string; options: string[] } | null;
  /** Why the last answer was not taken. */
  refusal: string | null;
  ending: { has_worked: boolean; counts: boolean; words: string } | null;
}

export type EngineEvent =
  | { kind: "mistake"; mark: Mark }
  | { kind: "read"; items: Heading[]; warnings: Mark[] }
  | Checked
  | { kind: "report"; html: string; coq: string | null }
  | Played
  | { kind: "refused"; message: string }
  | { kind: "reference"; words: Word[]; library: { stem: string; text: string; sample: number | null }[] }
  // The rest come from the engine's surroundings. The last event of any answer is `done`.
  | { kind: "progress"; label: string; done: number; total: number }
  | { kind: "crashed"; cause: "stack" | "memory" | "fault"; detail: string }
  | { kind: "done" };

export type Listener = (event: EngineEvent) => void;

/** What the build puts into the page. */
export interface Contents {
  words: Word[];
  examples: { group: string; title: string; script: Script }[];
}
