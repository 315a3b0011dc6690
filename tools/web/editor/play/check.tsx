// Asks the server, before any publish, what is wrong with an ability, a dialogue, a quest, a shop or a recipe.

import { useState } from "preact/hooks";

import type { Template } from "../model/templates.js";
import { Icon } from "../shell/icons.js";
import { describe } from "../shell/places.js";
import type { Studio } from "../shell/studio.js";

const MOST_LISTED = 20;

export function CheckPanel({ studio, template }: { studio: Studio; template: Template }) {
  const [busy, setBusy] = useState(false);
  const [checked, setChecked] = useState<unknown>();
  const check = async () => {
    const { edits } = studio.draft;
    const answer = await studio.submit("check", { changes: [...edits.values()] });
    if (!answer.ok && answer.diagnostics.length === 0) {
      studio.say(answer.error?.message ?? "The draft could not be checked.", "bad");
    } else if (studio.draft.edits === edits) {
      studio.pin(answer.diagnostics.filter(({ relevant, file }) => relevant || file === template.path));
      setChecked(edits);
    }
  };
  const start = () => {
    setBusy(true);
    void check()
      .catch(studio.complain)
      .finally(() => setBusy(false));
  };
  const { problems } = studio;
  return (
    <section aria-label="Check">
      <h3>Problems</h3>
      {problems.slice(0, MOST_LISTED).map((problem, index) => (
        <button key={index} type="button" class="quiet finding" onClick={() => studio.reveal(problem)}>
          <strong>{describe(studio.world, problem)}</strong>
          <small class={`problem ${problem.severity}`}>
            <Icon name="warning" />
            {problem.message}
          </small>
        </button>
      ))}
      {problems.length > MOST_LISTED && <small>And {problems.length - MOST_LISTED} more.</small>}
      {problems.length === 0 && (
        <small>
          {checked === studio.draft.edits
            ? "The server found none."
            : template.family === "ability"
              ? "The server lists every mistake in the draft."
              : "The server looks for mistakes, dead ends, unreachable nodes and money loops."}
        </small>
      )}
      <button type="button" disabled={busy} onClick={start}>
        {busy ? "Checking…" : "Check the draft"}
      </button>
    </section>
  );
}
