// The world's pictures: which exist, which stands for what, and copies of them at the size on screen.

import { Emitter, type Entity } from "@wildkeep/sdk";

import { newSheet, type Box, type Pen } from "./paint.js";
import { portraitOf, type Corner, type Sheet } from "./sheet.js";

const PIXELS_PER_METRE = 32;
/** Sizes kept of one sprite: on the ground and in the pack, indoors and out, fresh and withered. */
const KEPT_SIZES = 6;

export function itemSpriteNames(template: string): string[] {
  return [`item.${template}`, `resource.${template}`, `container.${template}`, "item.coin_sack"];
}

export function entitySpriteNames(entity: Pick<Entity, "kind" | "template_id" | "container">): string[] {
  const { kind, template_id = "", container } = entity;
  switch (kind) {
    case "player":
      return ["player"];
    case "npc":
      return [`mobile.${template_id}`];
    case "node":
      return [`resource.${template_id}`, `item.${template_id}`];
    default:
      return container ? [`container.${template_id}`, `item.${template_id}`] : itemSpriteNames(template_id);
  }
}

/** A picture. A sheet stands for one of its frames, unless another is asked for. */
export class Sprite {
  /** In metres. Zero until the picture has arrived. */
  width = 0;
  height = 0;
  sheet: Sheet | undefined;
  private image: HTMLImageElement | undefined;
  private portrait: Corner = [0, 0];
  /** By size, and then by frame. */
  private readonly copies = new Map<string, Map<string, HTMLCanvasElement>>();

  get ready(): boolean {
    return this.image !== undefined;
  }

  setImage(image: HTMLImageElement, sheet?: Sheet): void {
    const density = sheet?.pixels_per_metre ?? PIXELS_PER_METRE;
    this.image = image;
    this.sheet = sheet;
    this.portrait = sheet ? portraitOf(sheet) : [0, 0];
    this.width = ((sheet?.frame_width ?? image.naturalWidth) || density) / density;
    this.height = ((sheet?.frame_height ?? image.naturalHeight) || density) / density;
    this.copies.clear();
  }

  /** Its own size, scaled if need be so that the longer side is within the bounds. */
  fit(least: number, most: number): { width: number; height: number } {
    const longer = Math.max(this.width, this.height);
    const factor = longer > 0 ? Math.min(Math.max(longer, least), most) / longer : 0;
    return { width: this.width * factor, height: this.height * factor };
  }

  /** A copy of this many pixels. Drawing an SVG is slow, and copying a canvas is quick. */
  copy(width: number, height: number, withered = false, corner = this.portrait): HTMLCanvasElement {
    const size = `${width}x${height} ${withered}`;
    if (!this.copies.has(size) && this.copies.size >= KEPT_SIZES) {
      this.copies.clear();
    }
    const frames = this.copies.get(size) ?? new Map<string, HTMLCanvasElement>();
    const canvas = frames.get(corner.join()) ?? this.paint(width, height, withered, corner);
    this.copies.set(size, frames.set(corner.join(), canvas));
    return canvas;
  }

  /** Draws into an area in metres, on a pen with `scale` pixels to the metre, pixel for pixel. */
  draw(pen: Pen, [x, y, width, height]: Box, scale: number, withered = false, corner?: Corner): void {
    const copy = this.copy(Math.round(width * scale), Math.round(height * scale), withered, corner);
    const [left, top] = [Math.round(x * scale) / scale, Math.round(y * scale) / scale];
    pen.drawImage(copy, left, top, copy.width / scale, copy.height / scale);
  }

  private paint(width: number, height: number, withered: boolean, [x, y]: Corner): HTMLCanvasElement {
    const { image, sheet } = this;
    const pen = newSheet(width, height);
    if (image) {
      // Enlarged pixel art stays sharp. An SVG is drawn afresh at any size, so it is not affected.
      pen.imageSmoothingEnabled = width < (sheet?.frame_width ?? image.naturalWidth);
      pen.imageSmoothingQuality = "high";
      if (sheet) {
        pen.drawImage(image, x, y, sheet.frame_width, sheet.frame_height, 0, 0, width, height);
      } else {
        pen.drawImage(image, 0, 0, width, height);
      }
    }
    if (withered) {
      pen.globalCompositeOperation = "source-atop";
      pen.fillStyle = "#77706ac8";
      pen.fillRect(0, 0, width, height);
    }
    return pen.canvas;
  }
}

async function fetchJson<T>(address: string): Promise<T> {
  const response = await fetch(address, { cache: "no-store" });
  return (await response.json()) as T;
}

/** Fetches each sprite when it is first wanted. `change` gives the name of one that arrived, or "" for any. */
export class Sprites extends Emitter<{ change: string }> {
  private names = new Set<string>();
  private sheets = new Map<string, Sheet>();
  private readonly sprites = new Map<string, Sprite>();
  private readonly requested = new Set<string>();
  private edition = 0;
  private pending = 0;

  get loading(): boolean {
    return this.pending > 0;
  }

  /** Asks again which sprites there are, and fetches those `wanted`. The old pictures are shown until new ones arrive. */
  async refresh(wanted: string[]): Promise<void> {
    this.pending++;
    try {
      const [names, sheets] = await Promise.all([
        fetchJson<string[]>("sprites/"),
        fetchJson<Record<string, Sheet>>("sprite-sheets"),
      ]);
      this.names = new Set(names);
      this.sheets = new Map(Object.entries(sheets));
      this.requested.clear();
      this.edition = Date.now();
      wanted.forEach((name) => this.find(name));
    } catch {
      // The game is playable without sprites, and the next `space` message tries again.
    }
    this.pending--;
    this.emit("change", "");
  }

  /** The first of these that the world has. It draws nothing until it is ready. */
  find(...names: string[]): Sprite | undefined {
    const name = names.find((candidate) => this.names.has(candidate));
    if (name === undefined) {
      return undefined;
    }
    const sprite = this.sprites.get(name) ?? new Sprite();
    if (!this.requested.has(name)) {
      this.requested.add(name);
      this.sprites.set(name, sprite);
      this.load(name, sprite);
    }
    return sprite;
  }

  private load(name: string, sprite: Sprite): void {
    const image = new Image();
    const { edition } = this;
    const settle = (loaded: boolean) => {
      this.pending--;
      if (edition === this.edition && loaded) {
        sprite.setImage(image, this.sheets.get(name));
      } else if (edition === this.edition && !sprite.ready) {
        this.names.delete(name);
      }
      this.emit("change", name);
    };
    this.pending++;
    image.onload = () => settle(true);
    image.onerror = () => settle(false);
    // A page never fetches the same image address twice, whatever the cache headers say.
    image.src = `sprites/${encodeURIComponent(name)}?edition=${edition}`;
  }
}
