// Tells the user that a sign-out has not reached the server yet.

import { useLayoutEffect, useState } from "preact/hooks";

import type { SignOuts } from "./sign-outs.js";

export function SignOutNotice({ signOuts }: { signOuts: SignOuts }) {
  const [pending, setPending] = useState(signOuts.pending);
  useLayoutEffect(() => signOuts.on("change", () => setPending(signOuts.pending)), [signOuts]);
  return pending ? (
    <p class="signing-out" role="status">
      The server has not yet ended your session. This page keeps trying until it has, and goes on when it is next
      opened.
    </p>
  ) : null;
}
