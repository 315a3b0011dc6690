// The page: the way in, then the game.

import { RequestError, Session, type Welcome } from "@wildkeep/sdk";
import { useEffect, useRef, useState } from "preact/hooks";

import { socketUrl } from "../play/address.js";
import { Game } from "../play/game.js";
import { forgetGuest, savedGuests, saveGuest, setTabToken, tabToken } from "../play/tokens.js";
import { Gate, type Entry } from "./gate.js";
import { Play } from "./play.js";

const RESUME_RETRY_MS = 2000;

function newGame(): Game {
  return new Game(new Session({ url: socketUrl(location.href), WebSocket }));
}

function enterWorld(session: Session, entry: Entry): Promise<Welcome> {
  switch (entry.op) {
    case "guest":
      return session.enter("guest");
    case "resume":
      return session.enter("resume", { token: entry.token });
    default:
      return session.enter(entry.op, { name: entry.name, password: entry.password });
  }
}

function isSavedGuest(token: string | undefined): boolean {
  return savedGuests().some((guest) => guest.token === token);
}

export function App() {
  const [game, setGame] = useState<Game>();
  const [busy, setBusy] = useState(tabToken() !== undefined);
  const [problem, setProblem] = useState("");
  const retry = useRef<ReturnType<typeof setTimeout>>();

  const leave = (left: Game, why: string) => {
    left.close();
    setTabToken(undefined);
    setProblem(why);
    setGame(undefined);
    document.title = "Wildkeep";
  };

  const enter = async (entry: Entry) => {
    const entered = newGame();
    setBusy(true);
    setProblem("");
    try {
      const welcome = await enterWorld(entered.session, entry);
      setTabToken(welcome.token);
      if (entry.op === "guest" || (entry.op === "resume" && isSavedGuest(entry.token))) {
        saveGuest(welcome);
      }
      entered.session.on("token", setTabToken);
      entered.session.on("ended", ({ reason, text }) => leave(entered, reason === "logout" ? "" : text));
      document.title = `${welcome.name} · ${welcome.world}`;
      setGame(entered);
    } catch (error) {
      entered.close();
      setProblem(error instanceof Error ? error.message : String(error));
      if (entry.op === "resume" && error instanceof RequestError) {
        resumeFailed(entry.token, error);
      }
    }
    setBusy(false);
  };

  const resumeTab = () => {
    const token = tabToken();
    if (token !== undefined) {
      void enter({ op: "resume", token });
    }
  };

  const resumeFailed = (token: string, { code }: RequestError) => {
    if (code === "unauthorized") {
      forgetGuest(token);
    }
    if (code === "unauthorized" || code === "forbidden") {
      setTabToken(undefined);
    } else {
      retry.current = setTimeout(resumeTab, RESUME_RETRY_MS * (0.5 + Math.random()));
    }
  };

  useEffect(resumeTab, []);

  if (!game) {
    const choose = (entry: Entry) => {
      clearTimeout(retry.current);
      setTabToken(undefined);
      void enter(entry);
    };
    return <Gate busy={busy} problem={problem} guests={savedGuests()} onEnter={choose} />;
  }

  // Logging out ends the token, which is a guest's only way back. So a guest just leaves.
  const guest = isSavedGuest(game.session.welcome?.token);
  const quit = () => {
    const done = () => leave(game, "");
    (guest ? Promise.resolve() : game.session.request("logout")).then(done, done);
  };
  return <Play game={game} guest={guest} onQuit={quit} />;
}
