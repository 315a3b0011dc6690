// The last publish, and taking it back.

import { useEffect, useState } from "preact/hooks";

import { messageOf } from "../shell/api.js";
import type { LastPublish } from "../shell/content.js";
import { Dialog } from "../shell/dialog.js";
import { Problem } from "../shell/problem.js";
import type { Studio } from "../shell/studio.js";

export function RollbackDialog({ studio, onClose }: { studio: Studio; onClose: () => void }) {
  const [last, setLast] = useState<LastPublish | null>();
  const [refusal, setRefusal] = useState<{ text: string; strands?: boolean }>();
  const [busy, setBusy] = useState(false);
  const fail = (error: unknown) => setRefusal({ text: messageOf(error) });
  useEffect(() => {
    studio.api.get<{ last: LastPublish | null }>("content/rollback").then((answer) => setLast(answer.last), fail);
  }, []);

  const rollBack = async () => {
    const { ok, error, diagnostics } = await studio.submit("rollback", {
      id: last?.id,
      force: refusal?.strands ?? false,
    });
    if (ok) {
      await studio.sync();
      studio.say("Rolled back. The earlier files are live.");
      onClose();
      return;
    }
    const errors = diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ file, message }) => `${file}: ${message}`);
    setRefusal({ text: [error?.message, ...errors.slice(0, 10)].join("\n"), strands: error?.code === "strands_items" });
  };
  const start = () => {
    setBusy(true);
    void rollBack()
      .catch(fail)
      .finally(() => setBusy(false));
  };

  const footer = (
    <button type="button" class="primary" disabled={!last || busy} onClick={start}>
      {refusal?.strands ? "Roll back anyway" : "Roll back"}
    </button>
  );
  return (
    <Dialog title="Roll back the last publish" onClose={onClose} footer={footer}>
      {last === null && <p class="empty">Nothing has been published yet.</p>}
      {last && (
        <>
          <p>
            <strong>{last.who}</strong> changed these on{" "}
            {new Date(last.when * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}, by{" "}
            <code>{last.what}</code>:
          </p>
          <pre class="notice">{last.paths.join("\n")}</pre>
          <small>
            They go back to what they were, with players connected. Rolling back again puts the change back. Your draft
            is kept.
          </small>
        </>
      )}
      {refusal && <Problem>{refusal.text}</Problem>}
    </Dialog>
  );
}
