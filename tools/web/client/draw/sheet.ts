// A sprite sheet as the server describes it, and which of its frames to show.

export type Direction = "north" | "northeast" | "east" | "southeast" | "south" | "southwest" | "west" | "northwest";

/** The top left corner of a frame in the picture, in pixels. */
export type Corner = readonly [x: number, y: number];

export interface Strip {
  /** Its frames are those of the other side, to be flipped about the feet. */
  mirrored: boolean;
  frames: Corner[];
}

export interface Animation {
  fps: number;
  directions: Partial<Record<Direction, Strip>>;
}

export interface Sheet {
  frame_width: number;
  frame_height: number;
  pixels_per_metre: number;
  feet: { x: number; y: number };
  animations: { stand: Animation; walk?: Animation; attack?: Animation; cast?: Animation };
}

/** A blow or a cast. */
export interface Action {
  kind: "attack" | "cast";
  began: number;
  /** Its animation is slowed if need be, to last this long. */
  windUpMs: number;
}

/** What a figure is doing. Times are in milliseconds. */
export interface Motion {
  /** Radians clockwise from east. */
  heading: number;
  /** The side that it last faced, for when it heads north or south and the sheet has only sides. */
  facing: 1 | -1;
  walking: boolean;
  /** When it started to walk, or to stand. */
  since: number;
  action: Action | undefined;
}

export interface SheetFrame {
  corner: Corner;
  mirrored: boolean;
}

const CLOCKWISE: Direction[] = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];

/** A heading whose cosine is within this of 0 is towards neither side. */
export const SIDELESS = 0.2;

/** The nearest direction that there is. On a diagonal a side wins, and south wins over north. */
function stripOf({ directions }: Animation, heading: number, facing: 1 | -1): Strip | undefined {
  const x = Math.abs(Math.cos(heading)) > SIDELESS ? Math.cos(heading) * 1.1 : facing * 0.01;
  const y = Math.sin(heading) + 0.01;
  let best: Strip | undefined;
  let nearest = -Infinity;
  for (const [index, direction] of CLOCKWISE.entries()) {
    const nearness = x * Math.cos((index * Math.PI) / 4) + y * Math.sin((index * Math.PI) / 4);
    if (directions[direction] && nearness > nearest) {
      [best, nearest] = [directions[direction], nearness];
    }
  }
  return best;
}

function frameOf(strip: Strip | undefined, index: number): SheetFrame | undefined {
  const corner = strip?.frames[Math.floor(index)];
  return strip && corner && { corner, mirrored: strip.mirrored };
}

/** Nothing once the action is over, or if the sheet has no frames for it. */
function actionFrame({ animations }: Sheet, { action, heading, facing }: Motion, time: number): SheetFrame | undefined {
  const animation = action && (animations[action.kind] ?? animations.attack);
  const strip = animation && stripOf(animation, heading, facing);
  if (!strip) {
    return undefined;
  }
  const frameMs = Math.max(1000 / animation.fps, action.windUpMs / strip.frames.length);
  return frameOf(strip, Math.max(0, time - action.began) / frameMs);
}

export function frameAt(sheet: Sheet, motion: Motion, time: number): SheetFrame | undefined {
  const { stand, walk = stand } = sheet.animations;
  const loop = motion.walking ? walk : stand;
  const strip = stripOf(loop, motion.heading, motion.facing);
  const passed = (Math.max(0, time - motion.since) * loop.fps) / 1000;
  return actionFrame(sheet, motion, time) ?? frameOf(strip, passed % (strip?.frames.length ?? 1));
}

/** The frame for lists and maps: standing, and facing the viewer if it can. */
export function portraitOf(sheet: Sheet): Corner {
  return stripOf(sheet.animations.stand, Math.PI / 2, 1)?.frames[0] ?? [0, 0];
}
