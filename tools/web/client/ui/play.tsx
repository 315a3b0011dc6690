// The game screen: the canvas, with a grid over it in which each part has an area of its own (styles/layout.css).

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Scene } from "../draw/scene.js";
import { bindKeys, bindPointer } from "../play/controls.js";
import type { Game } from "../play/game.js";
import { menuFor, restoreMap, showsMap } from "../play/menu.js";
import { Panels } from "../play/panels.js";
import { Chat } from "./chat.js";
import { Adversary } from "./fight.js";
import { Actions, Notices, Status } from "./hud.js";
import { Tracker } from "./journal.js";
import { Minimap } from "./minimap.js";
import { OpenPanels } from "./open-panels.js";
import { Dock } from "./panel.js";
import { Ally, Neighbour, Party } from "./party.js";
import { TradeRequests } from "./trade.js";
import { Regarded, Workers } from "./workers.js";

interface PlayProps {
  game: Game;
  guest: boolean;
  onQuit: () => void;
}

/** A clicked button must not keep the focus, or Space and Enter would press it again. */
function keepFocusOffButtons(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest("button")) {
    event.preventDefault();
  }
}

export function Play({ game, guest, onQuit }: PlayProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chatLine = useRef<HTMLInputElement>(null);
  const [, setChanges] = useState(0);
  const panels = useMemo(() => new Panels(), [game]);
  const menu = useMemo(() => menuFor(game, panels), [game, panels]);

  useLayoutEffect(() => {
    if (!canvas.current) {
      return;
    }
    const scene = new Scene(canvas.current, game);
    const listening = new AbortController();
    bindKeys(game, scene, { menu, panels, write: () => chatLine.current?.focus() }, listening.signal);
    bindPointer(canvas.current, game, scene, listening.signal);
    const redraw = () => setChanges((count) => count + 1);
    const stops = [
      game.on("change", redraw),
      panels.on("change", redraw),
      panels.on("raised", () => game.log.stopReading()),
    ];
    restoreMap(panels);
    redraw(); // A panel of the first render has docked before anyone listened.
    return () => {
      stops.forEach((stop) => stop());
      listening.abort();
      scene.stop();
    };
  }, [game]);

  return (
    <main class="play" onMouseDown={keepFocusOffButtons}>
      <canvas ref={canvas} role="img" aria-label="The world" />
      <div class={`hud ${panels.docked.length > 0 ? "with-panels" : ""} ${game.log.reading ? "with-output" : ""}`}>
        <div class="plaques">
          <Status game={game} />
          <TradeRequests game={game} />
          <Workers game={game} />
          <Party game={game} />
          <Ally game={game} />
          <Regarded game={game} />
          <Neighbour game={game} />
          <Tracker game={game} onOpen={() => panels.open("journal")} />
        </div>
        <Adversary game={game} />
        <nav class="menu">
          {menu.map((entry) => (
            <button key={entry.key} aria-pressed={entry.isOn?.()} onClick={() => entry.press()}>
              <kbd>{entry.key.toUpperCase()}</kbd> {entry.label}
            </button>
          ))}
          <button onClick={onQuit}>{guest ? "Leave" : "Log out"}</button>
        </nav>
        <Notices game={game} />
        <Chat game={game} line={chatLine} />
        <Actions game={game} />
        {showsMap(panels) && <Minimap game={game} />}
        <Dock panels={panels}>
          <OpenPanels {...{ game, panels, guest }} />
        </Dock>
      </div>
    </main>
  );
}
