// The small map of the surroundings. A click or a tap on it walks there.

import { useLayoutEffect, useRef } from "preact/hooks";

import { MinimapPicture } from "../draw/minimap.js";
import type { Game } from "../play/game.js";
import { mapMarks } from "../play/map-marks.js";

const REDRAW_MS = 200;

export function Minimap({ game }: { game: Game }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const picture = useRef<MinimapPicture>();

  useLayoutEffect(() => {
    if (!canvas.current) {
      return;
    }
    const { session } = game;
    const map = new MinimapPicture(canvas.current);
    picture.current = map;
    const draw = () => {
      const { self, view } = session;
      if (self && view.terrain && !document.hidden) {
        map.draw(view.terrain, session.position(self), mapMarks(game));
      }
    };
    draw();
    const drawing = setInterval(draw, REDRAW_MS);
    const stops = [session.on("space", () => map.forgetGround()), session.on("terrain", () => map.forgetGround())];
    return () => {
      clearInterval(drawing);
      stops.forEach((stop) => stop());
    };
  }, [game]);

  const walk = ({ button, isPrimary, offsetX, offsetY }: PointerEvent) => {
    const place = button === 0 && isPrimary ? picture.current?.placeAt({ x: offsetX, y: offsetY }) : undefined;
    if (place) {
      game.walkTo(place).catch(game.log.complain);
    }
  };

  return (
    <div class="minimap">
      <canvas ref={canvas} class="glass" role="img" aria-label="Map of the surroundings" onPointerDown={walk} />
    </div>
  );
}
