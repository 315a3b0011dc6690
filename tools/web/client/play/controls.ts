// Keys, mouse and touch.

import type { Point } from "@wildkeep/sdk";

import type { Scene } from "../draw/scene.js";
import type { Game } from "./game.js";
import type { MenuEntry } from "./menu.js";
import type { Panels } from "./panels.js";

/** What keys ask of the screen. */
export interface Hud {
  menu: MenuEntry[];
  panels: Panels;
  /** Puts the cursor in the chat line. */
  write(): void;
}

/** By the key's place, so that the four are together on every layout. */
const DIRECTIONS: Record<string, Point | undefined> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

/** The least time between two requests to move while the pointer is held down. */
const DRAG_MS = 250;

/** The letter on the key, or on a keyboard with no Latin letters, the one at its place. */
function keyName(event: KeyboardEvent): string {
  const latin = /^[ -~]+$/.test(event.key);
  return (latin ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
}

/** Listens until `signal` aborts. */
export function bindKeys(game: Game, scene: Scene, hud: Hud, signal: AbortSignal): void {
  const held = new Set<string>();
  let heading = { x: 0, y: 0 };
  const steer = () => {
    const sum = (axis: "x" | "y") =>
      Math.sign([...held].reduce((total, code) => total + (DIRECTIONS[code]?.[axis] ?? 0), 0));
    if (sum("x") !== heading.x || sum("y") !== heading.y) {
      heading = { x: sum("x"), y: sum("y") };
      game.steer(heading);
    }
  };
  // A resume, a teleport or a death stops the character, though a key may be down.
  let isHalted = false;
  const carryOn = () => {
    isHalted = false;
    if (heading.x !== 0 || heading.y !== 0) {
      game.steer(heading);
    }
  };
  const releaseAll = () => {
    held.clear();
    steer();
  };
  const actions: Record<string, (() => void) | undefined> = {
    f: () => game.pickUp(),
    e: () => game.use(),
    l: () => game.turnKey(),
    " ": () => game.attack(),
    r: () => game.toggleRecipes(),
    t: () => game.chooseNextAlly(),
    ...Object.fromEntries(hud.menu.map((entry) => [entry.key, () => entry.press()])),
    "?": () => hud.panels.toggle("help"),
    enter: () => hud.write(),
    escape: () => {
      if (!game.log.stopReading() && !hud.panels.closeFront()) {
        game.stop();
      }
    },
  };

  const press = (event: KeyboardEvent) => {
    const name = keyName(event);
    const typing = event.target instanceof HTMLInputElement && name !== "escape";
    const pressingButton = event.target instanceof HTMLButtonElement && (name === " " || name === "enter");
    if (typing || pressingButton || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    // The plain attack is not on the bar, so the first digit is the second ability.
    const ability = game.session.view.abilities[Number(/^Digit([1-9])$/.exec(event.code)?.[1])];
    const action = ability && !/[@./?]/.test(name) ? () => game.cast(ability, scene.aim) : actions[name];
    if (DIRECTIONS[event.code]) {
      event.preventDefault();
      held.add(event.code);
      steer();
      if (event.repeat && isHalted) {
        carryOn();
      }
    } else if (action) {
      event.preventDefault();
      if (!event.repeat) {
        action();
      }
    } else if (["/", ".", "@"].includes(name)) {
      hud.write(); // The character itself then lands in the chat line.
    }
  };
  const release = (event: KeyboardEvent) => {
    held.delete(event.code);
    steer();
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", releaseAll, { signal });

  signal.addEventListener("abort", game.session.on("status", carryOn));
  signal.addEventListener(
    "abort",
    game.session.on("frame", ({ motion }) => {
      isHalted = motion ? motion.dx === 0 && motion.dy === 0 && !motion.on_route : isHalted;
    }),
  );
}

/** Listens until `signal` aborts. */
export function bindPointer(canvas: HTMLCanvasElement, game: Game, scene: Scene, signal: AbortSignal): void {
  let pointer = { x: 0, y: 0 };
  let dragging: ReturnType<typeof setInterval> | undefined;
  const endDrag = () => clearInterval(dragging);
  const drag = () => {
    const pointed = scene.pick(pointer);
    if (pointed?.kind === "ground") {
      // Sweeping over a wall is no mistake to report.
      game.walkTo(pointed.place).catch(() => undefined);
    }
  };

  const press = (event: PointerEvent) => {
    endDrag();
    pointer = { x: event.offsetX, y: event.offsetY };
    const pointed = event.button === 0 && event.isPrimary ? scene.pick(pointer) : undefined;
    if (pointed?.kind === "entity") {
      game.choose(pointed.entity);
    } else if (pointed?.kind === "use") {
      game.approach(pointed.use);
    } else if (pointed) {
      scene.mark(pointed.place);
      game.walkTo(pointed.place).catch(game.log.complain);
      dragging = setInterval(drag, DRAG_MS);
    }
  };
  const move = (event: PointerEvent) => {
    pointer = { x: event.offsetX, y: event.offsetY };
    scene.hover(event.pointerType === "mouse" ? pointer : undefined);
  };
  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerleave", () => scene.hover(undefined), { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  for (const name of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(name, endDrag, { signal });
  }
  signal.addEventListener("abort", endDrag);
}
