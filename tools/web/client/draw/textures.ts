// How each kind of terrain looks: its sprite, or else a texture made from its colour.

import type { TerrainKind } from "@wildkeep/sdk";

import { hash, line, mix, newSheet, oval, type Pen } from "./paint.js";
import type { Sprite, Sprites } from "./sprites.js";

/** Metres before a made-up texture repeats, and the most that a sprite may cover. */
const PLAIN_SPAN = 6;
const LONGEST_SPAN = 8;

function paintPlain(pen: Pen, kind: TerrainKind): void {
  pen.fillStyle = kind.color;
  pen.fillRect(0, 0, PLAIN_SPAN, PLAIN_SPAN);
  const light = mix(kind.color, "#ffffff", 0.13);
  const dark = mix(kind.color, "#000000", 0.1);
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((i) => parseInt(kind.color.slice(i, i + 2), 16));
  const leafy = green > red * 1.15 && green > blue * 1.15;
  for (let i = 0; i < 46; i++) {
    const x = 0.25 + hash(kind.id, 2 * i) * (PLAIN_SPAN - 0.5);
    const y = 0.25 + hash(kind.id, 2 * i + 1) * (PLAIN_SPAN - 0.5);
    const colour = i % 2 ? light : dark;
    if (kind.movement === "water") {
      if (i % 3 === 0) {
        line(pen, `M${x - 0.2} ${y}q.1 .08 .2 0q.1 .08 .2 0`, mix(kind.color, "#ffffff", 0.3), 0.035);
      }
    } else if (leafy) {
      line(pen, `M${x} ${y}l-.05 -.1M${x + 0.07} ${y}v-.13M${x + 0.14} ${y}l.05 -.1`, colour, 0.035);
    } else {
      oval(pen, x, y, 0.04 + (i % 3) * 0.02, 0.035, colour);
    }
  }
}

/** The looks of terrain at one scale. Make a new one when the scale or the sprites change. */
export class Textures {
  private readonly patterns = new Map<string, CanvasPattern | string>();

  constructor(
    private readonly sprites: Sprites,
    readonly scale: number,
  ) {}

  /** A sprite that is not square stands up on its cell, like a tree. A square one lies flat. */
  standing(kind: TerrainKind): Sprite | undefined {
    const sprite = this.sprites.find(`terrain.${kind.id}`);
    return sprite && sprite.width !== sprite.height ? sprite : undefined;
  }

  /** A fill for a pen whose units are the space's metres. */
  fill(kind: TerrainKind): CanvasPattern | string {
    const pattern = this.patterns.get(kind.id) ?? this.makePattern(kind);
    this.patterns.set(kind.id, pattern);
    return pattern;
  }

  private makePattern(kind: TerrainKind): CanvasPattern | string {
    const found = this.sprites.find(`terrain.${kind.id}`);
    const sprite = found?.ready && !this.standing(kind) ? found : undefined;
    const span = sprite ? Math.min(Math.max(Math.round(sprite.width), 1), LONGEST_SPAN) : PLAIN_SPAN;
    const size = span * this.scale;
    const pen = newSheet(size, size);
    if (sprite) {
      pen.fillStyle = kind.color;
      pen.fillRect(0, 0, size, size);
      pen.drawImage(sprite.copy(size, size), 0, 0);
    } else {
      pen.scale(this.scale, this.scale);
      paintPlain(pen, kind);
    }
    const pattern = pen.createPattern(pen.canvas, "repeat");
    pattern?.setTransform(new DOMMatrix().scale(1 / this.scale));
    return pattern ?? kind.color;
  }
}
