// The modules that `build/page.ts` supplies.

declare module "built:worker" {
  const code: string;
  export default code;
}

declare module "built:contents" {
  const contents: import("./protocol.ts").Contents;
  export default contents;
}

/** The script of the report's pages, from `src/report/`. */
declare module "built:report" {
  export function setUpPerformances(root: ParentNode): void;
}

declare module "*.claim" {
  const text: string;
  export default text;
}
