// The world's sprites, on the map and in lists, with the client's stand-ins for what has none.

import { useLayoutEffect, useRef } from "preact/hooks";

import { box, penFor, type Box, type Pen } from "../../client/draw/paint.js";
import type { Sprite } from "../../client/draw/sprites.js";
import { drawCreature, drawSack, drawSeam } from "../../client/draw/stand-ins.js";
import { textOf } from "../model/tree.js";
import { useEvent } from "../shell/hooks.js";
import type { Studio } from "../shell/studio.js";

export type Pictured = "item" | "node" | "mobile" | "object" | "terrain";

const PREFIXES: Record<Pictured, string[]> = {
  item: ["item", "container", "resource"],
  node: ["resource", "item"],
  mobile: ["mobile"],
  object: ["object"],
  terrain: ["terrain"],
};

const LARGEST_COPY = 1024;

/** Draws into a box in pixels, from a copy whose size changes only at each doubling, so that zooming stays quick. */
export function drawSprite(pen: Pen, sprite: Sprite, [x, y, width, height]: Box): void {
  if (sprite.ready) {
    const across = Math.min(2 ** Math.ceil(Math.log2(Math.max(width * devicePixelRatio, 8))), LARGEST_COPY);
    pen.drawImage(sprite.copy(across, Math.round((across * sprite.height) / sprite.width)), x, y, width, height);
  }
}

/** Fills a square of `size` pixels round x, y. */
export function drawPicture(
  pen: Pen,
  studio: Studio,
  of: Pictured,
  id: string,
  x: number,
  y: number,
  size: number,
): void {
  // A renamed template's sprite takes its new name at the publish.
  const former = studio.world.template(of === "mobile" ? of : "item", id)?.value.renamed_from;
  const ids = [id, ...[former ?? []].flat().map(textOf)];
  const sprite = studio.sprites.find(...ids.flatMap((one) => PREFIXES[of].map((prefix) => `${prefix}.${one}`)));
  if (of === "terrain" && (!sprite || sprite.width === sprite.height)) {
    box(pen, [x - size / 2, y - size / 2, size, size], studio.world.terrains.get(id)?.color ?? "#0000");
  }
  if (sprite) {
    const { width, height } = sprite.fit(size, size);
    drawSprite(pen, sprite, [x - width / 2, y - height / 2, width, height]);
  } else if (of !== "terrain") {
    const scale = of === "item" ? size * 1.4 : size;
    pen.save();
    pen.translate(x, y + size * 0.42);
    pen.scale(scale, scale);
    if (of === "node") {
      drawSeam(pen, id, false);
    } else {
      (of === "item" ? drawSack : drawCreature)(pen, id);
    }
    pen.restore();
  }
}

export function Picture({ studio, of, id, size = 22 }: { studio: Studio; of: Pictured; id: string; size?: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.round(size * devicePixelRatio);
  const paint = () => {
    const pen = canvas.current && penFor(canvas.current);
    if (pen) {
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      pen.clearRect(0, 0, size, size);
      drawPicture(pen, studio, of, id, size / 2, size / 2, size);
    }
  };
  useLayoutEffect(paint, [of, id, pixels, of === "terrain" && studio.world.terrains.get(id)?.color]);
  useEvent(studio.sprites, "change", (name) => (name === "" || name.endsWith(`.${id}`)) && paint());
  return <canvas ref={canvas} class="picture" width={pixels} height={pixels} style={{ width: size, height: size }} />;
}
