// The Overseer's tables of item spawns and regions.

import type { ComponentChildren } from "preact";

import { useKept } from "../shell/hooks.js";
import { matches } from "../shell/words.js";
import type { LiveRegion, LiveSpawn } from "./live.js";
import { fillColour } from "./paint.js";
import { NEEDS_GAME_MASTER, SpawnBadges } from "./spawn-state.js";

const MOST_ROWS = 150;

interface FilteredProps<Row> {
  noun: string;
  rows: Row[];
  textOf: (row: Row) => string;
  children: (row: Row) => ComponentChildren;
}

function Filtered<Row>({ noun, rows, textOf, children }: FilteredProps<Row>) {
  const [filter, setFilter] = useKept(`filter ${noun}`, "");
  const found = rows.filter((row) => matches(textOf(row), filter));
  return (
    <div class="live-list">
      <input
        type="search"
        aria-label={`Filter ${noun}`}
        placeholder={`Filter ${rows.length.toLocaleString("en")} ${noun} by name, place or state`}
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div>
        <table aria-label={noun}>
          <tbody>{found.slice(0, MOST_ROWS).map(children)}</tbody>
        </table>
        {found.length === 0 && <p class="empty">{rows.length > 0 ? `No ${noun} match.` : `There are no ${noun}.`}</p>}
        {found.length > MOST_ROWS && (
          <p class="empty">Filter to see the other {(found.length - MOST_ROWS).toLocaleString("en")}.</p>
        )}
      </div>
    </div>
  );
}

interface SpawnsProps {
  spawns: LiveSpawn[];
  tick: number;
  onShow: (spawn: LiveSpawn) => void;
  /** Undefined for someone who may not. */
  onReset: ((spawn: LiveSpawn) => void) | undefined;
}

export function Spawns({ spawns, tick, onShow, onReset }: SpawnsProps) {
  const textOf = (spawn: LiveSpawn) => {
    const states = (spawn.instances ?? [spawn]).map(({ state }) => state);
    return [spawn.id, spawn.label, spawn.name, spawn.space, ...states].join(" ");
  };
  return (
    <Filtered noun="item spawns" rows={spawns} textOf={textOf}>
      {(spawn) => (
        <tr key={spawn.id}>
          <td>
            <button class="link" onClick={() => onShow(spawn)}>
              {spawn.label || spawn.name}
            </button>
            <small>{spawn.id}</small>
            <SpawnBadges spawn={spawn} tick={tick} />
          </td>
          <td class="number">
            <button
              data-action={`reset ${spawn.id}`}
              disabled={!onReset}
              title={onReset ? undefined : NEEDS_GAME_MASTER}
              onClick={() => onReset?.(spawn)}
            >
              Reset
            </button>
          </td>
        </tr>
      )}
    </Filtered>
  );
}

export function Regions({ regions, onShow }: { regions: LiveRegion[]; onShow: (region: LiveRegion) => void }) {
  const trouble = ({ off, retrying, waiting }: LiveRegion) => (off ? 2 : Number(retrying && !waiting));
  const rows = [...regions].sort((a, b) => trouble(b) - trouble(a));
  return (
    <Filtered noun="regions" rows={rows} textOf={({ id, name, map, status }) => `${id} ${name} ${map} ${status}`}>
      {(region) => (
        <tr key={region.id}>
          <td>
            <button class="link" onClick={() => onShow(region)}>
              {region.name}
            </button>
            <small>{region.id}</small>
            <span class={`badge ${["", "warn", "bad"][trouble(region)]}`}>{region.status}</span>
          </td>
          <td class="number">
            {region.live} / {region.max} {region.kind === "npcs" ? "NPCs" : "items"}
            <div class="gauge">
              <div style={{ width: `${(100 * region.live) / (region.max || 1)}%`, background: fillColour(region) }} />
            </div>
          </td>
        </tr>
      )}
    </Filtered>
  );
}
