// Changing the account's password, or giving a guest a name and its first one.

import type { Session } from "@wildkeep/sdk";
import { useState } from "preact/hooks";

import { Panel } from "./panel.js";

export function Password({ session, guest }: { session: Session; guest: boolean }) {
  const [keeping] = useState(guest); // It stays this panel once the guest is none.
  const [stage, setStage] = useState<"typing" | "asking" | "changed">("typing");
  const [problem, setProblem] = useState("");

  const change = async (form: HTMLFormElement) => {
    const typed = (name: string) => (form.elements.namedItem(name) as HTMLInputElement).value;
    if (typed("new") !== typed("again")) {
      setProblem("The new passwords differ.");
      return;
    }
    setStage("asking");
    try {
      await (keeping
        ? session.request("upgrade", { name: typed("username").trim(), password: typed("new") })
        : session.request("change_password", { old_password: typed("old"), new_password: typed("new") }));
      setStage("changed");
    } catch (error) {
      setProblem(error instanceof Error ? error.message : String(error));
      setStage("typing");
    }
  };

  const field = (label: string, name: string) => (
    <label>
      {label}
      <input name={name} type="password" autocomplete={name === "old" ? "current-password" : "new-password"} required />
    </label>
  );

  return (
    <Panel id="password" title={keeping ? "Keep this character" : "Change password"}>
      {stage === "changed" ? (
        <p class="password">
          {keeping ? "From now on, log in with that name and password." : "Your password is changed."}
        </p>
      ) : (
        <form
          class="password"
          onSubmit={(event) => {
            event.preventDefault();
            void change(event.currentTarget);
          }}
        >
          {keeping ? (
            <label>
              Name
              <input name="username" autocomplete="username" autocapitalize="none" maxLength={32} required />
            </label>
          ) : (
            field("Old password", "old")
          )}
          {field("New password", "new")}
          {field("The new one again", "again")}
          {problem && (
            <p class="problem" role="alert">
              {problem}
            </p>
          )}
          <button type="submit" class="primary" disabled={stage === "asking"}>
            {keeping ? "Keep it" : "Change it"}
          </button>
        </form>
      )}
    </Panel>
  );
}
