// Where someone else changed the same thing: both versions, and a choice for each.

import { useState } from "preact/hooks";

import type { Choice, Clash } from "../model/draft.js";
import type { Value } from "../model/tree.js";
import type { Studio } from "../shell/studio.js";

const LONGEST_SHOWN = 4000;

/** With both values, so that a choice lapses if either changes. */
function keyOf(clash: Clash): string {
  return JSON.stringify(clash);
}

function shown(value: Value): string {
  if (JSON.stringify(value).includes('"data:image/')) {
    return "The uploaded picture";
  }
  if (JSON.stringify(value).includes('"The published picture')) {
    return "The published picture";
  }
  const text = value === null ? "(deleted)" : typeof value === "string" ? value : JSON.stringify(value, undefined, 1);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

export function Conflicts({ studio, conflicts }: { studio: Studio; conflicts: Clash[] }) {
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const choiceFor = (clash: Clash) => choices[keyOf(clash)] ?? (clash.separable ? "both" : undefined);

  return (
    <>
      <p class="notice warn" role="alert">
        Someone else changed the same things since you began. Choose which to keep. All your other edits and all of
        theirs stay.
      </p>
      {conflicts.map((clash) => {
        const key = keyOf(clash);
        const option = (choice: Choice, label: string, text: string) => (
          <label class="version">
            <span class="row">
              <input
                type="radio"
                name={key}
                checked={choiceFor(clash) === choice}
                onChange={() => setChoices({ ...choices, [key]: choice })}
              />
              {label}
            </span>
            <pre>{text}</pre>
          </label>
        );
        return (
          <section key={key} class="diff">
            <header class="row">
              <code>{[clash.path, ...clash.trail].join(" › ")}</code>
            </header>
            <div class="versions">
              {option("yours", "Keep mine", shown(clash.yours))}
              {option("theirs", "Take theirs", shown(clash.theirs))}
              {clash.separable &&
                option("both", "Keep both", "Mine gets another id, and what I have made to name it follows.")}
            </div>
          </section>
        );
      })}
      <button
        type="button"
        class="primary end"
        data-action="merge"
        disabled={!conflicts.every(choiceFor)}
        onClick={() =>
          void studio.draft
            .resolve(studio.merge, (clash) => choiceFor(clash) ?? "yours")
            .then((settled) => (settled ? undefined : studio.sync()))
            .catch(studio.complain)
        }
      >
        Merge
      </button>
    </>
  );
}
