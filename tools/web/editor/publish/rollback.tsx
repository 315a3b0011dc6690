// The last publish, and taking it back.

import { useEffect, useState } from "preact/hooks";

import { messageOf } from "../shell/api.js";
import type { LastPublish, Publication } from "../shell/content.js";
import { Dialog } from "../shell/dialog.js";
import { Problem } from "../shell/problem.js";
import type { Studio } from "../shell/studio.js";
import { goLive, strandedBy, Stranding } from "./stranding.js";

function describeRefusal({ error, diagnostics }: Publication): string {
  const errors = diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ file, message }) => `${file}: ${message}`);
  return [error?.message, ...errors.slice(0, 10)].join("\n");
}

export function RollbackDialog({ studio, onClose }: { studio: Studio; onClose: () => void }) {
  const [last, setLast] = useState<LastPublish | null>();
  const [answer, setAnswer] = useState<Publication>();
  const [failure, setFailure] = useState<string>();
  const [busy, setBusy] = useState(false);
  const stranded = strandedBy(answer);
  const fail = (error: unknown) => setFailure(messageOf(error));

  const review = async () => {
    const { last: found } = await studio.api.get<{ last: LastPublish | null }>("content/rollback");
    setLast(found);
    if (found) {
      setAnswer(await studio.submit("rollback/check", { id: found.id }));
    }
  };
  useEffect(() => void review().catch(fail), []);

  const rollBack = async () => {
    setFailure(undefined);
    const result = await goLive(studio, "rollback", { id: last?.id }, stranded);
    if (result.ok) {
      await studio.sync();
      studio.say("Rolled back. The earlier files are live.");
      onClose();
    } else {
      setAnswer(result);
    }
  };
  const start = () => {
    setBusy(true);
    void rollBack()
      .catch(fail)
      .finally(() => setBusy(false));
  };

  const footer = (
    <button type="button" class="primary" data-action="roll back" disabled={!answer?.ok || busy} onClick={start}>
      Roll back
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
      {stranded !== undefined && (
        <Stranding stranded={stranded} label="Roll back anyway" disabled={busy} onForce={start} />
      )}
      {answer?.ok === false && stranded === undefined && <Problem>{describeRefusal(answer)}</Problem>}
      {failure !== undefined && <Problem>{failure}</Problem>}
    </Dialog>
  );
}
