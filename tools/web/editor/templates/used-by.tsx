// Everything that names a template, from the server's index of the draft.

import { useEffect, useState } from "preact/hooks";

import type { Template } from "../model/templates.js";
import { definitionsAt, type Use } from "../model/uses.js";
import { messageOf } from "../shell/api.js";
import { describeUse } from "../shell/places.js";
import type { Studio } from "../shell/studio.js";

const MOST_USES = 40;
/** After the last edit. Each question has the server load the world. */
const PAUSE_MS = 600;

interface Answer {
  key: string;
  uses: Map<string, Use>;
  failure?: string;
}

export function UsedBy({ studio, template }: { studio: Studio; template: Template }) {
  const { draft, world } = studio;
  const key = `${template.family} ${template.id}`;
  const [answer, setAnswer] = useState<Answer>();
  const { uses, failure } = (answer?.key === key ? answer : undefined) ?? {};
  useEffect(() => {
    let wanted = true;
    const take = (found: Use[], failure?: string) =>
      wanted && setAnswer({ key, uses: new Map(found.map((use) => [describeUse(world, use), use])), failure });
    const ask = () =>
      definitionsAt(draft, studio.ask, [template]).then(
        ([definition]) => take(definition?.uses ?? []),
        (error: unknown) => take([], messageOf(error)),
      );
    const timer = setTimeout(() => void ask(), uses ? PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, draft.edits, draft.published]);

  const size = uses?.size ?? 0;
  return (
    <section aria-label="Used by" aria-busy={!uses}>
      <h3>Used by</h3>
      {[...(uses ?? [])].slice(0, MOST_USES).map(([name, use]) => (
        <button key={name} type="button" class="piece" title={name} onClick={() => studio.reveal(use)}>
          <span class="clip">{name}</span>
        </button>
      ))}
      {size > MOST_USES && <small>And {(size - MOST_USES).toLocaleString("en")} more.</small>}
      {size === 0 && <small>{failure ?? (uses ? "No data file, script or scenario names it." : "Looking…")}</small>}
    </section>
  );
}
