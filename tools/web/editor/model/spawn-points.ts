// A spawner's own position is its one spawn point until it has a list of them. Only what counts is drawn.

import { listOf, numberOf, tableOf, withKeys, type Table } from "./tree.js";

export function hasSpawnPoints(spawner: Table): boolean {
  return listOf(spawner.spawn_points).length > 0;
}

/** The spawner with one more point. Its own position becomes the first, so that an enemy still appears there. */
export function withSpawnPoint(spawner: Table, point: Table, level: number): Table {
  const { x, y } = spawner;
  const onLevel = (place: Table, its: number) => withKeys(place, { level: its === 0 ? undefined : its });
  const own = x !== undefined && y !== undefined ? [{ x, y }] : [];
  const before = (hasSpawnPoints(spawner) ? listOf(spawner.spawn_points) : own)
    .map(tableOf)
    .map((place) => (place.level === undefined ? onLevel(place, numberOf(spawner.level)) : place));
  const points = [...before, onLevel(point, level)];
  return withKeys(spawner, { x: undefined, y: undefined, level: undefined, spawn_points: points });
}

/** Says so if the count asks for more enemies than there are points. */
export function spawnCountNote(spawner: Table): string | undefined {
  const points = Math.max(listOf(spawner.spawn_points).length, 1);
  const ends = JSON.stringify(spawner.spawn_count_range ?? 1).match(/\d+/g) ?? [];
  return ends.some((end) => Number(end) > points)
    ? `At most ${points} will spawn, since each spawn point gets one. Add more points.`
    : undefined;
}
