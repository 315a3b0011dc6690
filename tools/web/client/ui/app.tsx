// The page: the way in, then the game.

import { RequestError, Session, type Welcome } from "@wildkeep/sdk";
import { useEffect, useRef, useState } from "preact/hooks";

import { socketUrl } from "../../shared/address.js";
import { SignOutNotice } from "../../shared/sign-out-notice.js";
import { SignOuts } from "../../shared/sign-outs.js";
import { Game } from "../play/game.js";
import { forgetGuest, forgetTabToken, savedGuests, saveGuest, setTabToken, tabToken } from "../play/tokens.js";
import { Login, type Entry } from "./login.js";
import { Play } from "./play.js";

const RESUME_RETRY_MS = 2000;
const GUEST_PREFIX = "guest-";

const signOuts = new SignOuts();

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

function setTitle({ name, world }: Welcome): void {
  document.title = `${name} · ${world}`;
}

function isSavedGuest(token: string | undefined): boolean {
  return savedGuests().some((guest) => guest.token === token);
}

export function App() {
  const [game, setGame] = useState<Game>();
  const [busy, setBusy] = useState(tabToken() !== undefined);
  const [problem, setProblem] = useState("");
  /** The saved guests whom the server has not known. */
  const [refused, setRefused] = useState<string[]>([]);
  /** Only so that the page is drawn again when a guest becomes a full account. */
  const [, setLatestToken] = useState("");
  const entering = useRef<Game>();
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
    entering.current = entered;
    setBusy(true);
    try {
      const welcome = await enterWorld(entered.session, entry);
      setTabToken(welcome.token);
      if (!welcome.name.startsWith(GUEST_PREFIX)) {
        forgetGuest(welcome.token); // A site may have made it a full account.
      } else if (entry.op === "guest" || (entry.op === "resume" && isSavedGuest(entry.token))) {
        saveGuest(welcome);
      }
      entered.session.on("token", (token) => {
        forgetGuest(welcome.token);
        setTabToken(token);
        setTitle(entered.session.welcome ?? welcome);
        setLatestToken(token);
      });
      entered.session.on("ended", ({ reason, text }) => leave(entered, reason === "logout" ? "" : text));
      setTitle(welcome);
      setGame(entered);
    } catch (error) {
      entered.close();
      if (entering.current !== entered) {
        return;
      }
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
    // The token is a guest's only way back, and the server may be running on the wrong data for now.
    if (code === "unauthorized") {
      setRefused((others) => [...others, token]);
    }
    if (code === "unauthorized" || code === "forbidden") {
      forgetTabToken(token);
    } else {
      retry.current = setTimeout(resumeTab, RESUME_RETRY_MS * (0.5 + Math.random()));
    }
  };

  useEffect(resumeTab, []);

  if (!game) {
    // The tab still has a token while it waits for the server, or for maintenance to end.
    const waiting = tabToken();
    const canLogOut = waiting !== undefined && !isSavedGuest(waiting);
    const stopWaiting = () => {
      clearTimeout(retry.current);
      entering.current?.close();
      entering.current = undefined;
      if (canLogOut) {
        signOuts.begin(waiting);
      }
      setTabToken(undefined);
      setProblem("");
      setBusy(false);
    };
    const choose = (entry: Entry) => {
      stopWaiting();
      void enter(entry);
    };
    const forget = (token: string) => {
      forgetGuest(token);
      setRefused(refused.filter((other) => other !== token));
    };
    return (
      <>
        <Login
          {...{ busy, problem, refused }}
          guests={savedGuests()}
          onEnter={choose}
          onForget={forget}
          onLogOut={canLogOut && problem ? stopWaiting : undefined}
        />
        <SignOutNotice signOuts={signOuts} />
      </>
    );
  }

  // Logging out ends the token, which is a guest's only way back. So a guest just leaves.
  const { session } = game;
  const guest = isSavedGuest(session.welcome?.token);
  const quit = () => {
    if (!guest && session.welcome) {
      signOuts.begin(session.welcome.token, () => session.logout());
    }
    leave(game, "");
  };
  return <Play game={game} guest={guest} onQuit={quit} />;
}
