// The live world, for staff.

import { useEffect, useMemo, useState } from "preact/hooks";

import { isSeenWhole } from "../map/map-editor.js";
import { grown, union } from "../model/area.js";
import { mapKey } from "../model/things.js";
import { Camera } from "../shell/camera.js";
import type { Studio } from "../shell/studio.js";
import { Console, Traces, useCommands } from "./console.js";
import { Figures, Timing } from "./health.js";
import { Regions, Spawns } from "./lists.js";
import { LiveMap } from "./live-map.js";
import { areaOf, hullOf, patternOf, usePolled } from "./live.js";
import type { FoundPlayer, LiveRegion, LiveSpace, LiveSpawn, LiveSpawns, Status } from "./live.js";
import { Players } from "./players.js";
import { resetCommand } from "./spawn-state.js";

const TABS = ["Players", "Item spawns", "Regions", "Tick time", "Traces"] as const;
const POLL_MS = 2000;
/** Listing regions takes the server's tick some time, so a world with many is asked only as often as they spawn. */
const REGIONS_POLL = { usualMs: 4000, many: 1000, manyMs: 10_000 };
/** A map wider than this opens at its segments or where players start, and not as a whole. */
const WIDEST_WHOLE = 8192;
const NEIGHBOURHOOD = 60;

interface Outlook {
  space: string;
  level: number;
  marked?: string;
  /** The id of whoever or whatever has its card shown. */
  chosen?: number;
}

interface PickerProps {
  spaces: LiveSpace[];
  space: LiveSpace;
  level: number;
  onSpace: (space: LiveSpace) => void;
  onLevel: (level: number) => void;
}

function SpacePicker({ spaces, space, level, onSpace, onLevel }: PickerProps) {
  const group = (kind: LiveSpace["kind"], label: string) => (
    <optgroup label={label}>
      {spaces
        .filter((one) => one.kind === kind)
        .map(({ id, name, players }) => (
          <option key={id} value={id}>
            {name === id ? name : `${name} (${id})`}
            {players > 0 && ` · ${players} in it`}
          </option>
        ))}
    </optgroup>
  );
  return (
    <div class="floating whereabouts">
      <select
        aria-label="Space"
        value={space.id}
        onChange={({ currentTarget }) => onSpace(spaces.find(({ id }) => id === currentTarget.value) ?? space)}
      >
        {group("map", "Maps")}
        {group("interior", "Buildings and dungeons")}
      </select>
      {space.levels.length > 1 && (
        <select aria-label="Level" value={level} onChange={({ currentTarget }) => onLevel(Number(currentTarget.value))}>
          {space.levels.map((one) => (
            <option key={one} value={one}>
              Level {one}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** What the Overseer keeps while another tab is shown. */
export function useWatch(studio: Studio) {
  const camera = useMemo(() => new Camera(), []);
  const [tab, setTab] = useState<(typeof TABS)[number]>("Item spawns");
  const [outlook, setOutlook] = useState<Outlook>();
  return { camera, tab, setTab, outlook, setOutlook, commands: useCommands(studio.api) };
}

export function Overseer({ studio, watch }: { studio: Studio; watch: ReturnType<typeof useWatch> }) {
  const { api } = studio;
  const { camera, tab, setTab, outlook, setOutlook, commands } = watch;
  const { answer: status, problem, refresh } = usePolled<Status>(api, () => "overseer/status", POLL_MS);
  const rectangles = studio.world.things().filter(({ kind }) => kind === "region").length;
  const regionsMs = rectangles > REGIONS_POLL.many ? REGIONS_POLL.manyMs : REGIONS_POLL.usualMs;
  const regions = usePolled<{ regions: LiveRegion[] }>(api, () => "overseer/regions", regionsMs);
  const spawns = usePolled<LiveSpawns>(api, () => "overseer/item-spawns", POLL_MS);
  const [awaited, setAwaited] = useState<FoundPlayer>();
  const run = (typed: string) =>
    void commands.run(typed).then(() => {
      spawns.refresh();
      regions.refresh();
      // It may have changed the content. A failure shows in the next status.
      return studio.sync().catch(() => undefined);
    });

  const frame = (whole: LiveSpace) => {
    const area = areaOf(whole);
    const built = studio.world.space(mapKey(whole.id))?.sheets.map((sheet) => sheet.area) ?? [];
    const { x, y } = status?.start.space === whole.id ? status.start : { x: 0, y: 0 };
    const choices = [area, ...(built.length > 0 ? [built.reduce(union)] : [])];
    const fitting = choices.find(({ width, height }) => Math.max(width, height) <= WIDEST_WHOLE);
    camera.fit(fitting ?? grown({ x, y, width: 0, height: 0 }, NEIGHBOURHOOD));
  };
  const showSpace = (whole: LiveSpace) => {
    setOutlook({ space: whole.id, level: 0 });
    frame(whole);
  };
  const showSpawn = (spawn: LiveSpawn) => {
    const copies = spawn.instances?.filter((copy) => status?.spaces.some(({ id }) => id === copy.space)) ?? [];
    const { space } = copies.find((copy) => copy.space === outlook?.space) ?? copies[0] ?? spawn;
    setOutlook({ space, level: spawn.level, marked: spawn.id });
    const whole = status?.spaces.find(({ id }) => id === space);
    if (whole && isSeenWhole({ indoors: whole.kind === "interior", area: areaOf(whole) })) {
      frame(whole);
    } else {
      camera.moveTo(spawn, 32);
    }
  };
  const showPlayer = (player: FoundPlayer) => {
    // A dungeon's instance may be newer than the last status.
    if (!status?.spaces.some(({ id }) => id === player.space)) {
      setAwaited(player);
      refresh();
      return;
    }
    setOutlook({ space: player.space, level: player.level, chosen: player.id });
    camera.moveTo(player, 32);
  };
  useEffect(() => {
    if (awaited && status?.spaces.some(({ id }) => id === awaited.space)) {
      setAwaited(undefined);
      showPlayer(awaited);
    }
  }, [status]);
  const showRegion = (region: LiveRegion) => {
    setOutlook({ space: region.map, level: 0, marked: region.id });
    camera.fit(areaOf(hullOf(region.areas)), 24);
  };

  // At first, and when the dungeon that was shown has been removed.
  const space = status?.spaces.find(({ id }) => id === outlook?.space);
  useEffect(() => {
    const home = space ? undefined : status?.spaces.find(({ id }) => id === status.start.space);
    if (home) {
      showSpace(home);
    }
  });

  if (!status || !space || !outlook) {
    return <p class="empty spacer">{problem ?? "Asking the server…"}</p>;
  }
  const [allRegions, allSpawns] = [regions.answer?.regions ?? [], spawns.answer?.item_spawns ?? []];
  return (
    <div class="overseer">
      <div class="watch">
        <LiveMap
          {...{ studio, camera, ...outlook, space }}
          pattern={patternOf(space, status.spaces)}
          onFit={() => frame(space)}
          marked={outlook.marked}
          regions={allRegions}
          spawns={allSpawns}
          onRun={run}
          onChoose={(chosen) => setOutlook({ ...outlook, chosen })}
        >
          <SpacePicker
            spaces={status.spaces}
            space={space}
            level={outlook.level}
            onSpace={showSpace}
            onLevel={(level) => setOutlook({ ...outlook, level })}
          />
        </LiveMap>
        <Console exchanges={commands.exchanges} onRun={run} onClear={commands.clear} />
      </div>
      <aside class="side">
        {problem && <p class="notice bad">{problem} What you see is out of date.</p>}
        <Figures status={status} />
        <div class="tabs" role="tablist">
          {TABS.map((name) => (
            <button key={name} role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </div>
        {tab === "Players" && <Players studio={studio} spaces={status.spaces} onShow={showPlayer} />}
        {tab === "Item spawns" && (
          <Spawns
            spawns={allSpawns}
            tick={spawns.answer?.tick ?? 0}
            onShow={showSpawn}
            onReset={api.isGameMaster ? ({ id }) => run(resetCommand(id)) : undefined}
          />
        )}
        {tab === "Regions" && <Regions regions={allRegions} onShow={showRegion} />}
        {tab === "Tick time" && <Timing status={status} />}
        {tab === "Traces" && <Traces exchanges={commands.exchanges} onRun={run} />}
      </aside>
    </div>
  );
}
