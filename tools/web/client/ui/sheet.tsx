// The character sheet: class, level, stats, effects and abilities.

import type { Session } from "@wildkeep/sdk";

import { describeCost } from "../play/costs.js";
import { Experience } from "./bars.js";
import { EffectList } from "./effect-list.js";
import { Panel } from "./panel.js";

export function Sheet({ session }: { session: Session }) {
  const { sheet, effects, abilities } = session.view;
  if (!sheet) {
    return null;
  }
  const { level, experience, level_from, next_level_at, stats } = sheet;
  return (
    <Panel id="sheet" title="Character">
      <div class="sheet">
        <p class="who">
          <strong>
            Level {level} {sheet.class?.name}
          </strong>
          {(level_from !== undefined || experience > 0) && (
            <span>
              {experience}
              {next_level_at !== undefined && ` / ${next_level_at}`} experience
            </span>
          )}
        </p>
        <Experience sheet={sheet} />
        <dl>
          {stats.map(({ id, name, value }) => (
            <div key={id}>
              <dt>{name}</dt>
              <dd>{id === "speed" ? `${value} m/s` : value}</dd>
            </div>
          ))}
        </dl>
        {effects.length > 0 && <h3>Effects</h3>}
        <EffectList session={session} effects={effects} detailed />
        {abilities.length > 1 && <h3>Abilities</h3>}
        {abilities.slice(1).map((ability) => (
          <div key={ability.id} class="ability">
            {ability.name} <small>{describeCost(session, ability)}</small>
            <p>{ability.description}</p>
          </div>
        ))}
      </div>
    </Panel>
  );
}
