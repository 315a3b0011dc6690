// One file's unified diff.

import { useState } from "preact/hooks";

import type { Diff } from "../shell/content.js";

const FIRST_LINES = 200;
const TONES = new Map([
  ["+", "added"],
  ["-", "removed"],
  ["@", "hunk"],
]);

/** Without `onDiscard`, it is no edit of the draft, but follows from a rename. */
export function FileDiff({ diff, isNew, onDiscard }: { diff: Diff; isNew: boolean; onDiscard?: () => void }) {
  const [whole, setWhole] = useState(false);
  const all = diff.diff.replace(/\n$/, "").split("\n");
  const lines = all.slice(
    Math.max(
      all.findIndex((line) => line.startsWith("@@")),
      0,
    ),
  );
  const tally = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return (
    <section class="diff" aria-label={diff.path}>
      <header class="row">
        <code class="clip">{diff.path}</code>
        {(isNew || diff.version === null) && <span class="badge">{isNew ? "new" : "deleted"}</span>}
        <span class="badge good">+{tally("+")}</span>
        <span class="badge bad">−{tally("-")}</span>
        <span class="spacer" />
        {onDiscard ? (
          <button type="button" class="quiet" data-action={`discard ${diff.path}`} onClick={onDiscard}>
            Discard
          </button>
        ) : (
          <small>Follows a rename</small>
        )}
      </header>
      <pre>
        {(whole ? lines : lines.slice(0, FIRST_LINES)).map((line, index) => (
          <div key={index} class={TONES.get(line.charAt(0))}>
            {line}
          </div>
        ))}
      </pre>
      {!whole && lines.length > FIRST_LINES && (
        <button type="button" class="quiet" onClick={() => setWhole(true)}>
          Show all {lines.length.toLocaleString("en")} lines
        </button>
      )}
    </section>
  );
}
