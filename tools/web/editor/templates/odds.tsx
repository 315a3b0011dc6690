// The exact odds of what a template drops, worked out by the server from the draft.

import { useEffect, useRef, useState } from "preact/hooks";

import { Picture } from "../forms/pictures.js";
import type { Template } from "../model/templates.js";
import { folderOf } from "../model/things.js";
import { messageOf } from "../shell/api.js";
import type { Odds } from "../shell/content.js";
import type { Studio } from "../shell/studio.js";
import { percent } from "../shell/words.js";

const PAUSE_MS = 120;
const MOST_ROWS = 300;
const FOLDERS = new Set(["items", "mobiles", "ents", "loots", "drops"]);

/** One request at a time, always for the newest draft. */
function useOdds(studio: Studio, { family, id }: Template): { odds?: Odds; failure?: string; fresh: boolean } {
  const { world } = studio;
  const [answer, setAnswer] = useState<{ odds?: Odds; failure?: string; world?: unknown }>({});
  const last = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    const ask = async () => {
      const edits = [...studio.draft.edits.values()].filter(({ path }) => FOLDERS.has(folderOf(path)));
      const changes = edits.map(({ path, version, tree }) => ({ path, version, tree }));
      const result = await studio.api.post<Odds>("content/odds", { changes, [family]: id }).then(
        (odds) => ({ odds }),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      setAnswer({ ...result, world });
    };
    const timer = setTimeout(() => {
      last.current = last.current.then(() => (wanted ? ask() : undefined));
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [world, family, id]);
  return { ...answer, fresh: answer.world === world };
}

export function OddsPanel({ studio, template }: { studio: Studio; template: Template }) {
  const { odds, failure, fresh } = useOdds(studio, template);
  const rows = Object.entries(odds?.items ?? {}).sort(([, a], [, b]) => b.chance - a.chance);
  const mistakes = odds?.diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ file, message }) => `${file}: ${message}`);
  const trouble = failure ?? (odds?.ok === false ? mistakes?.slice(0, 5).join("\n") : undefined);
  return (
    <section class="odds" aria-label="Odds" aria-busy={!fresh}>
      <h3>Exact odds</h3>
      {trouble !== undefined && <p class="notice bad">{trouble}</p>}
      {odds?.ok && rows.length === 0 && <small>It gives nothing.</small>}
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Item</th>
              <th class="number" title="Of at least one">
                Chance
              </th>
              <th class="number" title="The quantity for each roll, on average">
                Mean
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MOST_ROWS).map(([id, { name, chance, mean }]) => (
              <tr
                key={id}
                title={
                  chance > 0 && chance < 1
                    ? `${id}: 1 in ${Number((1 / chance).toPrecision(4)).toLocaleString("en")}`
                    : id
                }
              >
                <td>
                  <div class="row">
                    <Picture studio={studio} of="item" id={id} />
                    <span class="clip">{name}</span>
                  </div>
                  <div class="bar" style={{ width: `${chance * 100}%` }} />
                </td>
                <td class="number">{percent(chance, 6)}</td>
                <td class="number faint">{Number(mean.toPrecision(4))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length > MOST_ROWS && <small>And {rows.length - MOST_ROWS} rarer items.</small>}
    </section>
  );
}
