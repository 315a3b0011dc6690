// Signing in, and fetching the world.

import { useEffect, useState } from "preact/hooks";

import { Api, messageOf } from "./api.js";
import { useEvent } from "./hooks.js";
import { Problem } from "./problem.js";
import { SignIn } from "./sign-in.js";
import { Studio } from "./studio.js";
import { Workbench } from "./workbench.js";

const api = new Api();

function Opening() {
  const [studio, setStudio] = useState<Studio>();
  const [failure, setFailure] = useState<string>();
  const open = () => {
    setFailure(undefined);
    Studio.open(api).then(setStudio, (error: unknown) => setFailure(messageOf(error)));
  };
  useEffect(open, []);
  useEffect(() => () => studio?.store.close(), [studio]);
  if (studio) {
    return <Workbench studio={studio} />;
  }
  return (
    <main class="sign-in">
      {failure === undefined ? (
        <p class="faint">Fetching the world…</p>
      ) : (
        <div class="stack">
          <Problem>{failure}</Problem>
          <button type="button" class="primary" onClick={open}>
            Try again
          </button>
          <button type="button" onClick={() => api.signOut()}>
            Sign out
          </button>
        </div>
      )}
    </main>
  );
}

export function App() {
  const [{ account, reason }, setSession] = useState({ account: api.account, reason: "" });
  useEvent(api, "account", (reason) => setSession({ account: api.account, reason }));
  return account ? <Opening /> : <SignIn api={api} reason={reason} />;
}
