// The way in: log in, register, or play as a guest.

import type { Credentials } from "@wildkeep/sdk";
import { useState } from "preact/hooks";

import type { Guest } from "../play/tokens.js";

export type Entry = ({ op: "login" | "register" } & Credentials) | { op: "guest" } | { op: "resume"; token: string };

interface LoginProps {
  busy: boolean;
  problem: string;
  guests: Guest[];
  /** The tokens of the guests whom the server has not known. */
  refused: string[];
  onEnter: (entry: Entry) => void;
  onForget: (token: string) => void;
  /** Given while the tab is waiting to resume an account. */
  onLogOut: (() => void) | undefined;
}

function Landscape() {
  const pines = [60, 130, 215, 330, 1190, 1290, 1370, 1460, 1540];
  return (
    <svg class="landscape" viewBox="0 0 1600 500" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      <path d="M0 200Q200 60 430 170T900 150 1600 130V500H0z" fill="#7d9aa0" />
      <path d="M1227 205l6-105-10-8V62h14v12h12V62h14v12h12V62h14v30l-10 8 6 105z" fill="#5d8583" />
      <path d="M1250 122v-12a6 6 0 0 1 12 0v12z" fill="#ffdf8e" />
      <path d="M0 280Q300 170 640 270T1250 180Q1450 170 1600 250V500H0z" fill="#5d8583" />
      <path d="M0 360Q260 290 620 370T1600 340V500H0z" fill="#456f5c" />
      {pines.map((x, i) => (
        <path
          key={x}
          d={`M${x} ${255 + (i % 3) * 22}l34 70h-16l32 62h-18l34 70h-132l34-70h-18l32-62h-16z`}
          fill="#2c4f45"
        />
      ))}
      <path d="M0 420Q400 400 800 455T1600 410V500H0z" fill="#2c4f45" />
    </svg>
  );
}

export function Login({ busy, problem, guests, refused, onEnter, onForget, onLogOut }: LoginProps) {
  const [op, setOp] = useState<"login" | "register">("login");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const registering = op === "register";

  const submit = (event: Event) => {
    event.preventDefault();
    onEnter({ op, name: name.trim(), password });
  };

  return (
    <main class="login">
      <Landscape />
      <form class="card" onSubmit={submit}>
        <h1>
          <img src="icon.svg" alt="" width={44} height={44} />
          Wildkeep
        </h1>
        <div class="tabs" role="tablist">
          <button type="button" role="tab" aria-selected={!registering} onClick={() => setOp("login")}>
            I have an account
          </button>
          <button type="button" role="tab" aria-selected={registering} onClick={() => setOp("register")}>
            I am new
          </button>
        </div>
        <label>
          Name
          <input
            name="username"
            autocomplete="username"
            autocapitalize="none"
            spellcheck={false}
            required
            maxLength={32}
            placeholder={registering ? "Letters, digits, _ and -" : ""}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <label>
          Password
          <input
            name="password"
            type="password"
            autocomplete={registering ? "new-password" : "current-password"}
            required
            placeholder={registering ? "At least 8 characters" : ""}
            value={password}
            onInput={(event) => setPassword(event.currentTarget.value)}
          />
        </label>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {onLogOut && (
          <button type="button" data-action="log out" onClick={onLogOut}>
            Log out
          </button>
        )}
        <button type="submit" class="primary" disabled={busy}>
          {registering ? "Register" : "Log in"}
        </button>
        <p class="divider">or</p>
        <div class="guests">
          {guests.map(({ name, token }) => (
            <p key={token}>
              <button type="button" disabled={busy} onClick={() => onEnter({ op: "resume", token })}>
                Continue as {name}
              </button>
              {refused.includes(token) && (
                <button
                  type="button"
                  aria-label={`Forget ${name}`}
                  data-action={`forget ${name}`}
                  onClick={() => onForget(token)}
                >
                  Forget
                </button>
              )}
            </p>
          ))}
        </div>
        <button type="button" disabled={busy} onClick={() => onEnter({ op: "guest" })}>
          {guests.length > 0 ? "Play as a new guest" : "Play as a guest"}
        </button>
      </form>
    </main>
  );
}
