// Puts an item spawn back in the live world.

import { useState } from "preact/hooks";

import { folderOf, thingsIn, type Thing } from "../model/things.js";
import { idOf, textOf } from "../model/tree.js";
import { usePolled, type LiveSpawns } from "../overseer/live.js";
import { NEEDS_GAME_MASTER, resetCommand, SpawnBadges } from "../overseer/spawn-state.js";
import type { Studio } from "../shell/studio.js";

const POLL_MS = 2000;
const MOST_SHOWN = 8;

/** The ids that the live world has for it: indoors, one for each building that has the blueprint. */
function liveIds({ draft }: Studio, { owner, sheet }: Thing): string[] {
  const published = [...draft.published.values()]
    .filter(({ path }) => folderOf(path) !== "spawns")
    .flatMap(({ tree, path }) => thingsIn(tree ?? undefined, path));
  const id = idOf(owner);
  const home = (other: Thing) => (sheet?.indoors ? other.path === sheet.path : !other.sheet?.indoors);
  const live = published.find((other) => other.kind === "item_spawn" && idOf(other.owner) === id && home(other));
  if (!live?.sheet?.indoors) {
    return live ? [id] : [];
  }
  const buildings = published.filter(
    (other) => other.kind === "building" && textOf(other.value.blueprint) === live.sheet?.id,
  );
  return buildings.map((building) => `${idOf(building.value)}::${id}`);
}

export function ResetNow({ studio, thing }: { studio: Studio; thing: Thing }) {
  const [busy, setBusy] = useState(false);
  const ids = liveIds(studio, thing);
  const { isGameMaster } = studio.api;
  const route = () => (ids.length > 0 ? "overseer/item-spawns" : undefined);
  const { answer, refresh } = usePolled<LiveSpawns>(studio.api, route, POLL_MS, ids.join());
  const live = answer?.item_spawns.filter(({ id }) => ids.includes(id)) ?? [];
  const reset = async () => {
    const replies: string[] = [];
    for (const id of ids) {
      replies.push(await studio.api.command(resetCommand(id)));
    }
    studio.say(replies.join("\n"));
    refresh();
  };
  const start = () => {
    setBusy(true);
    void reset()
      .catch(studio.complain)
      .finally(() => setBusy(false));
  };
  const where = ids.length > 1 ? `, in all ${ids.length} buildings` : "";
  return (
    <section>
      <h3>Live world</h3>
      {live.slice(0, MOST_SHOWN).map((spawn) => (
        <div key={spawn.id}>
          {ids.length > 1 && <small>{spawn.space}</small>}
          <SpawnBadges spawn={spawn} tick={answer?.tick ?? 0} />
        </div>
      ))}
      <button
        type="button"
        data-action={`reset ${ids.join()}`}
        disabled={busy || !isGameMaster || ids.length === 0}
        onClick={start}
      >
        Reset now
      </button>
      <small>
        {ids.length > 0
          ? `Puts the item back and forgets who has taken it${where}. ${isGameMaster ? "" : NEEDS_GAME_MASTER}`
          : "It is not in the live world yet."}
      </small>
    </section>
  );
}
