// Versioned records in the browser's storage, which may be switched off or full.

const VERSION = 1;

export class Store<T> {
  readonly #area: () => Storage;
  readonly #prefix: string;

  constructor(area: () => Storage, kind: string) {
    this.#area = area;
    this.#prefix = `sleightless.${kind}.`;
  }

  /** A record that is damaged, or of a later version, is left alone. */
  get(id: string): T | undefined {
    const record = this.#attempt((area) => JSON.parse(area.getItem(this.#prefix + id) ?? "null"));
    return record?.version === VERSION && typeof record.script?.text === "string" && record.script.settings
      ? record
      : undefined;
  }

  /** Says whether it was kept. */
  set(id: string, record: T): boolean {
    const write = (area: Storage): boolean => {
      area.setItem(this.#prefix + id, JSON.stringify({ ...record, version: VERSION }));
      return true;
    };
    return this.#attempt(write) ?? false;
  }

  delete(id: string): void {
    this.#attempt((area) => area.removeItem(this.#prefix + id));
  }

  entries(): [string, T][] {
    const keys = this.#attempt((area) => Object.keys(area).filter((key) => key.startsWith(this.#prefix))) ?? [];
    return keys.flatMap((key): [string, T][] => {
      const id = key.slice(this.#prefix.length);
      const record = this.get(id);
      return record ? [[id, record]] : [];
    });
  }

  #attempt<R>(work: (area: Storage) => R): R | undefined {
    try {
      return work(this.#area());
    } catch {
      return undefined;
    }
  }
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
