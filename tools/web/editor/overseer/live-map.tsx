// One space as it is now: its ground, regions, item spawns and all who are in it.

import type { Point } from "@wildkeep/sdk";
import type { ComponentChildren } from "preact";

import type { Pen } from "../../client/draw/paint.js";
import { useGround, type Shown } from "../map/ground.js";
import { drawHouse } from "../map/houses.js";
import { grown, overlaps } from "../model/area.js";
import { isPlaced, mapKey, thingsIn } from "../model/things.js";
import { word } from "../shell/api.js";
import type { Camera } from "../shell/camera.js";
import { useKept } from "../shell/hooks.js";
import type { Studio } from "../shell/studio.js";
import { Viewport } from "../shell/viewport.js";
import { areaOf, CROWDS, usePolled } from "./live.js";
import type { CrowdName, Crowds, Listed, LiveRegion, LiveSpace, LiveSpawn } from "./live.js";
import { CROWD_COLOURS, drawCrowd, drawRegions, drawSpawn } from "./paint.js";

const POLL_MS = 500;
const PICK_PIXELS = 16;
/** In metres: how far a building's picture may reach from its doorway. */
const HOUSE_REACH = 24;
const LAYERS = { players: "Players", npcs: "NPCs", drops: "Drops", regions: "Regions", spawns: "Item spawns" };
type Layer = keyof typeof LAYERS;

interface LiveMapProps {
  studio: Studio;
  camera: Camera;
  space: LiveSpace;
  /** The id that the content has for it. */
  pattern: string;
  level: number;
  regions: LiveRegion[];
  spawns: LiveSpawn[];
  /** The id of a region or an item spawn. */
  marked: string | undefined;
  chosen?: number;
  onChoose: (id: number | undefined) => void;
  onRun: (typed: string) => void;
  onFit: () => void;
  children: ComponentChildren;
}

/** What is on the screen and a little more, so that panning shows no empty edge. */
function entitiesRoute(camera: Camera, space: LiveSpace): string {
  const { x, y, width, height } = camera.shown;
  const across = (value: number) => Math.round(Math.min(Math.max(value, space.x1), space.x2));
  const down = (value: number) => Math.round(Math.min(Math.max(value, space.y1), space.y2));
  const columns = `x1=${across(x - width / 8)}&x2=${across(x + width * 1.125)}`;
  const rows = `y1=${down(y - height / 8)}&y2=${down(y + height * 1.125)}`;
  return `overseer/entities?space=${encodeURIComponent(space.id)}&${columns}&${rows}`;
}

/** Without `onRun` it only tells. */
function Card({ kind, entity, onRun }: { kind: CrowdName; entity: Listed; onRun?: (typed: string) => void }) {
  const { id, name, template_id, region, health, max_health, quantity = 1, item, x, y } = entity;
  const facts = [template_id, region && `of ${region}`, health !== undefined && `health ${health}/${max_health}`];
  // A bare number would be taken for the name of a player who is called so.
  const subject = kind === "players" ? word(name) : `#${item ?? id}`;
  return (
    <section class="floating card" aria-label="Chosen">
      <strong>
        {name}
        {quantity > 1 && ` ×${quantity}`}
      </strong>
      <small>{[`id ${id}`, ...facts, `at ${x}, ${y}`].filter(Boolean).join(" · ")}</small>
      {onRun && (
        <p class="row">
          {kind !== "drops" && <button onClick={() => onRun(`.inspect #${id}`)}>Inspect</button>}
          {kind !== "npcs" && <button onClick={() => onRun(`.trace ${subject}`)}>Trace</button>}
        </p>
      )}
    </section>
  );
}

function groundOf({ world }: Studio, space: LiveSpace, pattern: string): Shown {
  const bare = {
    fill: undefined,
    wilderness: true,
    sheets: [],
    live: true,
    tiled: world.space(mapKey(pattern))?.tiled,
  };
  const { name, kind } = space;
  return { ...bare, key: pattern, id: pattern, name, indoors: kind === "interior", area: areaOf(space) };
}

function drawBuildings(pen: Pen, camera: Camera, { draft, sprites }: Studio, map: string, level: number): void {
  const near = grown(camera.shown, HOUSE_REACH);
  [...draft.published.values()]
    .filter(({ path }) => path.startsWith("segments/"))
    .flatMap(({ tree, path }) => thingsIn(tree ?? undefined, path))
    .filter((thing) => thing.kind === "building" && thing.space === mapKey(map) && thing.level === level)
    .filter(isPlaced)
    .filter(({ area }) => overlaps(area, near))
    .forEach((building) => drawHouse(pen, camera, sprites, building));
}

export function LiveMap(props: LiveMapProps) {
  const { studio, camera, space, pattern, level, regions, spawns, marked, onRun, onFit, children } = props;
  const { chosen, onChoose } = props;
  const { api } = studio;
  const ground = useGround(studio);
  const [hidden, setHidden] = useKept<Partial<Record<Layer, boolean>>>("live layers", {});
  const { answer: crowds } = usePolled<Crowds>(api, () => entitiesRoute(camera, space), POLL_MS, space.id);
  const shown = CROWDS.filter((kind) => !hidden[kind]);
  const everyone = shown.flatMap((kind) => (crowds?.[kind].listed ?? []).map((entity) => ({ kind, entity })));
  const card = everyone.find(({ entity }) => entity.id === chosen);

  const draw = (pen: Pen) => {
    ground.draw(pen, camera, groundOf(studio, space, pattern), level);
    drawBuildings(pen, camera, studio, space.id, level);
    pen.fillStyle = "#12141a50"; // So that what lives on it stands out.
    pen.fillRect(0, 0, camera.width, camera.height);
    drawRegions(pen, camera, hidden.regions ? [] : regions.filter(({ map }) => map === space.id), marked);
    for (const spawn of hidden.spawns ? [] : spawns.filter((one) => one.space === pattern && one.level === level)) {
      const { state } = spawn.instances?.find((one) => one.space === space.id) ?? spawn;
      drawSpawn(pen, camera, { ...spawn, state }, spawn.id === marked);
    }
    shown.forEach((kind) => crowds && drawCrowd(pen, camera, studio, kind, crowds[kind], level, chosen));
  };
  const choose = (point: Point) => {
    const miss = ({ x, y }: Point) => Math.hypot(x - point.x, y - point.y) * camera.scale;
    const near = everyone.map(({ entity }) => entity).filter((entity) => miss(entity) < PICK_PIXELS);
    // Clicking again goes on to the next of those who stand together.
    near.sort((a, b) => miss(a) - miss(b) || a.id - b.id);
    onChoose(near[(near.findIndex(({ id }) => id === chosen) + 1) % near.length]?.id);
  };

  return (
    <Viewport camera={camera} label="Live map" draw={draw} onClick={choose} onFit={onFit}>
      {children}
      <div class="floating legend" role="group" aria-label="Layers">
        {(Object.keys(LAYERS) as Layer[]).map((layer) => {
          const kind = CROWDS.find((name) => name === layer);
          return (
            <label key={layer} style={{ color: kind && CROWD_COLOURS[kind] }}>
              <input
                type="checkbox"
                checked={!hidden[layer]}
                onChange={() => setHidden({ ...hidden, [layer]: !hidden[layer] })}
              />
              {LAYERS[layer]} {kind && crowds?.[kind].count.toLocaleString("en")}
            </label>
          );
        })}
      </div>
      {card && <Card {...card} onRun={api.isGameMaster ? onRun : undefined} />}
    </Viewport>
  );
}
