// The game screen: the canvas, with the panels laid over it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Scene } from "../draw/scene.js";
import { bindKeys, bindPointer, type Panels } from "../play/controls.js";
import type { Game, Recipient } from "../play/game.js";
import { Chat } from "./chat.js";
import { Regarded, Workers } from "./workers.js";
import { Container } from "./container.js";
import { Adversary } from "./fight.js";
import { Help } from "./help.js";
import { Actions, Notices, Status } from "./hud.js";
import { LostAndFound } from "./lost-and-found.js";
import { Pack } from "./pack.js";
import { Ally, Neighbour, Party } from "./party.js";
import { Password } from "./password.js";
import { Sheet } from "./sheet.js";

/** A recipient stands for the pack, opened to give to them. */
type Panel = "pack" | "sheet" | "help" | "password" | Recipient;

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
  const [panel, setPanel] = useState<Panel>();
  const openPanel = useRef(panel);
  openPanel.current = panel;

  const { container } = game.interactions;
  const recipient = typeof panel === "object" ? panel : undefined;
  const showsPack = panel === "pack" || recipient !== undefined || container !== undefined;

  // The pack then goes with the container, so that Put never turns into Drop or Give when that closes.
  useLayoutEffect(() => {
    if (container) {
      setPanel(undefined);
    }
  }, [container]);

  const toggle = (which: Panel) => {
    // The pack is shown with a container, so its key closes both.
    const closing = game.closeContainer() && which === "pack";
    setPanel((open) => ((typeof open === "object" ? "pack" : open) === which || closing ? undefined : which));
  };
  const give = (to: Recipient) => {
    game.closeContainer();
    setPanel(to);
  };
  const close = () => {
    setPanel(undefined);
    return game.closeContainer();
  };

  useLayoutEffect(() => {
    if (!canvas.current) {
      return;
    }
    const panels: Panels = {
      toggle,
      closeAll: () => close() || openPanel.current !== undefined,
      write: () => chatLine.current?.focus(),
    };
    const scene = new Scene(canvas.current, game);
    const listening = new AbortController();
    bindKeys(game, scene, panels, listening.signal);
    bindPointer(canvas.current, game, scene, listening.signal);
    const stopWatching = game.on("change", () => setChanges((count) => count + 1));
    return () => {
      stopWatching();
      listening.abort();
      scene.stop();
    };
  }, [game]);

  return (
    <main class="play" onMouseDown={keepFocusOffButtons}>
      <canvas ref={canvas} role="img" aria-label="The world" />
      <div class="plaques">
        <Status game={game} />
        <Workers game={game} />
        <Party game={game} />
        <Ally game={game} />
        <Regarded game={game} />
        <Neighbour game={game} onGive={give} />
      </div>
      <Adversary game={game} />
      <nav class="menu">
        <button onClick={() => game.talk.run("look")}>
          <kbd>X</kbd> Look
        </button>
        <button aria-pressed={showsPack} onClick={() => toggle("pack")}>
          <kbd>I</kbd> Pack
        </button>
        <button aria-pressed={panel === "sheet"} onClick={() => toggle("sheet")}>
          <kbd>C</kbd> Sheet
        </button>
        <button aria-pressed={panel === "help"} onClick={() => toggle("help")}>
          <kbd>H</kbd> Help
        </button>
        <button onClick={onQuit}>{guest ? "Leave" : "Log out"}</button>
      </nav>
      <Notices game={game} />
      <footer>
        <Chat game={game} line={chatLine} />
        <Actions game={game} />
      </footer>
      <div class="panels">
        {container && <Container key={container.id} game={game} container={container} onClose={close} />}
        {showsPack && <Pack game={game} recipient={recipient} onClose={close} />}
        {showsPack && <LostAndFound game={game} onClose={close} />}
        {panel === "sheet" && !container && <Sheet session={game.session} onClose={close} />}
        {panel === "help" && !container && (
          <Help onClose={close} onPassword={guest ? undefined : () => toggle("password")} />
        )}
        {panel === "password" && !container && <Password session={game.session} onClose={close} />}
      </div>
    </main>
  );
}
