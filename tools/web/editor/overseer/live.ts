// What the server says of the live world, and asking for it again and again.

import type { Place } from "@wildkeep/sdk";
import { useEffect, useRef, useState } from "preact/hooks";

import { messageOf, type Api } from "../shell/api.js";
import type { Area } from "../shell/camera.js";

/** Cells; both corners are included. */
export interface Corners {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export interface LiveSpace extends Corners {
  id: string;
  name: string;
  kind: "map" | "interior";
  players: number;
  levels: number[];
}

/** Milliseconds. */
export interface Spread {
  name: string;
  mean: number;
  p99: number;
  max: number;
}

export interface Status {
  world: string;
  tick: number;
  players: number;
  npcs: number;
  drops: number;
  saving: boolean;
  overloaded: boolean;
  start: Place & { space: string };
  timing?: { tick_hz: number; tick: Spread; phases: Spread[] };
  spaces: LiveSpace[];
}

export interface Listed extends Place {
  id: number;
  name: string;
  template_id?: string;
  region?: string;
  health?: number;
  max_health?: number;
  quantity?: number;
  item?: number;
}

/** Too many to list come as `squares`: the x, y and count of each. */
export interface Crowd {
  count: number;
  listed?: Listed[];
  square?: number;
  squares?: number[];
}

export const CROWDS = ["drops", "npcs", "players"] as const;
export type CrowdName = (typeof CROWDS)[number];
export type Crowds = Record<CrowdName, Crowd>;

export interface FoundPlayer extends Place {
  id: number;
  name: string;
  space: string;
}

export interface FoundPlayers {
  count: number;
  players: FoundPlayer[];
}

export interface LiveRegion {
  id: string;
  name: string;
  map: string;
  kind: "npcs" | "items";
  live: number;
  max: number;
  off: boolean;
  retrying: boolean;
  /** Its `when` does not hold now. */
  waiting: boolean;
  status: string;
  areas: Corners[];
}

export interface SpawnState {
  space: string;
  state: "spawned" | "respawning" | "consumed";
  respawns_at?: number;
}

export interface LiveSpawn extends Place, SpawnState {
  id: string;
  label: string;
  name: string;
  once_per_character: boolean;
  collectors: number;
  /** In a dungeon, each open instance has a state of its own. */
  instances?: SpawnState[];
}

export interface LiveSpawns {
  tick: number;
  item_spawns: LiveSpawn[];
}

/** The id that the content has for a space: for an instance, such as barrow#12, its dungeon's. */
export function patternOf({ id, kind }: LiveSpace, spaces: LiveSpace[]): string {
  const dungeon = id.replace(/#\d+$/, "");
  return kind === "interior" && spaces.some((other) => other.id === dungeon) ? dungeon : id;
}

export function areaOf({ x1, y1, x2, y2 }: Corners): Area {
  return { x: x1, y: y1, width: x2 - x1 + 1, height: y2 - y1 + 1 };
}

export function hullOf(areas: Corners[]): Corners {
  return areas.reduce((a, b) => ({
    x1: Math.min(a.x1, b.x1),
    y1: Math.min(a.y1, b.y1),
    x2: Math.max(a.x2, b.x2),
    y2: Math.max(a.y2, b.y2),
  }));
}

export interface Polled<Answer> {
  answer?: Answer | undefined;
  problem?: string | undefined;
  refresh: () => void;
}

/**
 * Asks again `everyMs` after each answer, so a slow server gets no backlog, and not at all while the tab is hidden.
 * A new `subject` forgets the old answer.
 */
export function usePolled<Answer>(
  api: Api,
  route: () => string | undefined,
  everyMs: number,
  subject = "",
): Polled<Answer> {
  const [state, setState] = useState<{ subject: string; answer?: Answer; problem?: string }>({ subject });
  const [round, setRound] = useState(0);
  const latestRoute = useRef(route);
  latestRoute.current = route;

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    const ask = async () => {
      const path = document.hidden ? undefined : latestRoute.current();
      if (path !== undefined) {
        const news = await api.get<Answer>(path).then(
          (answer) => ({ answer, problem: undefined }),
          (error: unknown) => ({ problem: messageOf(error) }),
        );
        if (wanted) {
          setState((old) => ({ ...(old.subject === subject && old), ...news, subject }));
        }
      }
      timer = wanted ? setTimeout(() => void ask(), everyMs) : undefined;
    };
    void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [api, everyMs, subject, round]);

  return { ...(state.subject === subject && state), refresh: () => setRound((count) => count + 1) };
}
