// Which of the server's diagnostics concern a draft.

import { folderOf } from "../model/things.js";
import type { Diagnostic, Publication } from "../shell/content.js";

const ECONOMY = ["shops", "recipes", "items"];

/** The folders in which a change can cause a warning about another file. A money loop is reported at one of its steps. */
const CAUSES = new Map([
  ["shops", ECONOMY],
  ["recipes", ECONOMY],
  ["quests", ["quests", "mobiles", "ents"]],
]);

/** Every error, and the warnings that changes to these files may have caused. */
export function relevant(paths: string[], { diagnostics }: Publication): Diagnostic[] {
  const folders = new Set(paths.map(folderOf));
  return diagnostics.filter(
    ({ severity, file }) =>
      severity === "error" || paths.includes(file) || CAUSES.get(folderOf(file))?.some((cause) => folders.has(cause)),
  );
}
