// Who is marked on the small map, and how.

import type { Entity, Point } from "@wildkeep/sdk";

import type { Game } from "./game.js";
import { QUEST_MARKS } from "./quest-marks.js";

export interface MarkStyle {
  colour: string;
  /** In CSS pixels. */
  radius: number;
  /** A character such as "!", drawn on the dot. It needs a radius of about 6. */
  glyph?: string;
}

export type MapMark = Point & MarkStyle;

type Onlooker = Pick<Game, "session">;

/** The first that fits an entity marks it, and is drawn over those after it. */
const KINDS: (MarkStyle & { fits: (entity: Entity, game: Onlooker) => boolean })[] = [
  { colour: "#ffd97a", radius: 4, fits: ({ id }, { session }) => id === session.welcome?.entity },
  {
    colour: "#8ff08a",
    radius: 3.5,
    fits: ({ id }, { session }) => session.view.party.members.some((one) => one.id === id),
  },
  ...Object.entries(QUEST_MARKS).map(([mark, look]) => ({
    ...look,
    radius: 6,
    fits: ({ id }: Entity, { session }: Onlooker) => session.view.marks.get(id) === mark,
  })),
  { colour: "#6fb7ff", radius: 3, fits: ({ kind }) => kind === "player" },
  { colour: "#ec6355", radius: 2.5, fits: ({ stance }) => stance === "hostile" },
  { colour: "#ffffff", radius: 2.5, fits: ({ kind }) => kind === "npc" },
];

/** Those on the player's floor, in the order of drawing. */
export function mapMarks(game: Onlooker): MapMark[] {
  const { session } = game;
  const level = session.self?.level;
  const marks = KINDS.map((): MapMark[] => []);
  for (const entity of session.view.entities.values()) {
    const index = entity.level === level ? KINDS.findIndex(({ fits }) => fits(entity, game)) : -1;
    const kind = KINDS[index];
    if (kind) {
      marks[index]?.push({ ...kind, ...session.position(entity) });
    }
  }
  return marks.reverse().flat();
}
