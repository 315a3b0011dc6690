// The published art of a Tiled map, fetched from the server in squares and kept.

import { Art, type ArtChunk, type SpaceArt } from "@wildkeep/sdk";

import { ArtImages, hasImages } from "../../client/draw/art-images.js";
import { ArtPatches, type ArtPatch } from "../../client/draw/art-patches.js";
import { NIGHT } from "../../client/draw/paint.js";
import { cellsOf, grown, intersection, type Area } from "../model/area.js";
import type { Api } from "../shell/api.js";
import type { Camera } from "../shell/camera.js";

/** Cells along a square's side. */
const SIDE = 128;
const RETRY_MS = 3000;
/** CSS pixels to a metre, from which art is drawn. */
const LEAST_SCALE = 2;
const TILES_A_FRAME = 3000;

/** The cells under one of Tiled's own objects. */
export interface TiledObject extends Area {
  class: string;
  name: string;
}

export class LiveArt {
  /** By all that is known of them, since one that touches several squares comes with each. */
  readonly objects = new Map<string, TiledObject>();
  private readonly images = new ArtImages();
  private readonly requested = new Set<string>();
  private known: { art: Art; patches: ArtPatches } | undefined;

  /** `redraw` asks for another frame. */
  constructor(
    private readonly api: Api,
    readonly map: string,
    private readonly redraw: () => void,
  ) {
    this.images.on("change", () => {
      this.known?.patches.forgetAll();
      redraw();
    });
  }

  /** True once it is known that the map has nothing to show but its terrain. */
  get isBare(): boolean {
    return this.known !== undefined && !hasImages(this.known.art.about);
  }

  /** Animations stand at their first frame. */
  shown(camera: Camera, bounds: Area): ArtPatch[] {
    if (camera.scale < LEAST_SCALE) {
      return [];
    }
    const near = intersection(grown(camera.shown, this.known?.art.reach ?? 0), bounds);
    const [x, y] = [Math.floor(near.x / SIDE), Math.floor(near.y / SIDE)];
    const [right, bottom] = [Math.ceil((near.x + near.width) / SIDE), Math.ceil((near.y + near.height) / SIDE)];
    for (const square of cellsOf({ x, y, width: right - x, height: bottom - y })) {
      void this.load(square.x * SIDE, square.y * SIDE);
    }
    if (!this.known || this.isBare || this.images.loading) {
      return [];
    }
    const { patches } = this.known;
    const scale = 2 ** Math.ceil(Math.log2(Math.min(camera.scale * devicePixelRatio, 128)));
    const shown = patches.shown(intersection(camera.shown, bounds), scale, 0, TILES_A_FRAME, false);
    if (patches.until <= 0) {
      this.redraw();
    }
    return shown;
  }

  private async load(x: number, y: number): Promise<void> {
    const query = `map=${encodeURIComponent(this.map)}&x1=${x}&y1=${y}&x2=${x + SIDE - 1}&y2=${y + SIDE - 1}`;
    if (this.requested.has(query)) {
      return;
    }
    this.requested.add(query);
    try {
      const answer = await this.api.get<{ art: SpaceArt; chunks: ArtChunk[]; objects: TiledObject[] }>(
        `content/art?${query}`,
      );
      const { art, patches } = (this.known ??= this.begin(answer.art));
      for (const chunk of answer.chunks) {
        art.add(chunk);
        patches.outdateAround(chunk);
      }
      answer.objects.forEach((object) => this.objects.set(JSON.stringify(object), object));
      this.redraw();
    } catch {
      setTimeout(() => this.requested.delete(query), RETRY_MS);
    }
  }

  private begin(about: SpaceArt): { art: Art; patches: ArtPatches } {
    const art = new Art(about);
    this.images.use(about.tilesets);
    return { art, patches: new ArtPatches(art, this.images, [...about.layers.keys()], about.background ?? NIGHT) };
  }
}
