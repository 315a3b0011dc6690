// The way in for staff.

import { useState } from "preact/hooks";

import { SignOutNotice } from "../../shared/sign-out-notice.js";
import { messageOf, type Api } from "./api.js";
import { Problem } from "./problem.js";

export function SignIn({ api, reason }: { api: Api; reason: string }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [problem, setProblem] = useState(reason);
  const [busy, setBusy] = useState(false);

  const submit = (event: Event) => {
    event.preventDefault();
    setBusy(true);
    api.signIn(name.trim(), password).catch((error: unknown) => {
      setProblem(messageOf(error));
      setBusy(false);
    });
  };

  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <h1>
          <img src="icon.svg" alt="" width={40} height={40} />
          Wildkeep editor
        </h1>
        <p class="faint">Sign in with a staff account of this world.</p>
        <label>
          Name
          <input
            name="username"
            autocomplete="username"
            autocapitalize="none"
            spellcheck={false}
            required
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <label>
          Password
          <input
            name="password"
            type="password"
            autocomplete="current-password"
            required
            value={password}
            onInput={(event) => setPassword(event.currentTarget.value)}
          />
        </label>
        {problem && <Problem>{problem}</Problem>}
        <button type="submit" class="primary" disabled={busy}>
          Sign in
        </button>
      </form>
      <SignOutNotice signOuts={api.signOuts} />
    </main>
  );
}
