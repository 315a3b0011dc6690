// Publishing: what would change and what is wrong with it, and then going live.

import { useEffect, useMemo, useState } from "preact/hooks";

import { UNKNOWN_VERSION } from "../model/draft.js";
import { isSpritePath } from "../model/sprite-files.js";
import { messageOf } from "../shell/api.js";
import type { Diagnostic, Publication } from "../shell/content.js";
import { Dialog } from "../shell/dialog.js";
import { Icon } from "../shell/icons.js";
import { describe } from "../shell/places.js";
import { Problem } from "../shell/problem.js";
import type { Studio } from "../shell/studio.js";
import { count } from "../shell/words.js";
import { Conflicts } from "./conflicts.js";
import { FileDiff } from "./diff.js";
import { SpriteDiff } from "./sprite-diff.js";
import { goLive, strandedBy, Stranding } from "./stranding.js";

const MOST_LISTED = 50;

/** The server's word on one state of the draft. */
interface Review {
  edits: unknown;
  answer: Publication;
}

function Diagnostics({
  studio,
  diagnostics,
  onClose,
}: {
  studio: Studio;
  diagnostics: Diagnostic[];
  onClose: () => void;
}) {
  return (
    <div role="list" aria-label="Problems" class="diagnostics">
      {diagnostics.slice(0, MOST_LISTED).map(({ severity, file: path, line, pointer, message }, index) => {
        const show = () => {
          onClose();
          studio.reveal({ path, pointer });
        };
        return (
          <div key={index} role="listitem" class={`row ${severity}`}>
            <Icon name="warning" />
            <div class="spacer">
              <strong>{describe(studio.world, { path, pointer })}</strong>
              <p>{message}</p>
            </div>
            <small>
              {path}:{line}
            </small>
            <button type="button" onClick={show}>
              Show
            </button>
          </div>
        );
      })}
      {diagnostics.length > MOST_LISTED && <small>And {diagnostics.length - MOST_LISTED} more.</small>}
    </div>
  );
}

/** Brings the draft up to date with the server, and has each state of it checked. */
function useReview(studio: Studio, conflicted: boolean) {
  const { edits } = studio.draft;
  const [round, setRound] = useState({ synced: false });
  const [review, setReview] = useState<Review>();
  const [failure, setFailure] = useState<string>();
  const fail = (error: unknown) => setFailure(messageOf(error));
  const again = () => {
    setFailure(undefined);
    setReview(undefined);
    setRound({ synced: false });
  };
  const take = (answer: Publication) => {
    if (studio.draft.edits === edits) {
      studio.pin(answer.diagnostics.filter(({ relevant }) => relevant));
      setReview({ edits, answer });
    }
  };
  useEffect(() => {
    if (!round.synced) {
      studio.sync().then(() => setRound({ synced: true }), fail);
    } else if (!conflicted && edits.size > 0) {
      studio.submit("check", { changes: [...edits.values()] }).then(take, fail);
    }
  }, [round, edits]);
  return { answer: review?.edits === edits ? review.answer : undefined, failure, fail, again, take };
}

export function PublishDialog({ studio, onClose }: { studio: Studio; onClose: () => void }) {
  const { draft } = studio;
  const conflicts = useMemo(() => draft.conflicts(), [studio.world]);
  const { answer, failure, fail, again, take } = useReview(studio, conflicts.length > 0);
  const [restore, setRestore] = useState(false);
  const [busy, setBusy] = useState(false);
  const [overtaken, setOvertaken] = useState(false);
  const stranded = strandedBy(answer);

  const publish = async () => {
    // What others have published since the review may rename what the draft names, so it needs another review.
    const { edits } = draft;
    await studio.sync();
    if (draft.edits !== edits || draft.conflicts().length > 0) {
      setOvertaken(true);
      again();
      return;
    }
    const changes = [...edits.values()];
    const result = await goLive(studio, "publish", { changes, restore_one_time: restore }, stranded);
    if (result.ok) {
      draft.settle(
        changes,
        new Map(result.diffs.map(({ path, version, merged }) => [path, merged ? UNKNOWN_VERSION : version])),
      );
      studio.pin([]);
      const restored = restore ? ` ${count(result.restored ?? 0, "one-time item")} came back.` : "";
      studio.say(`Published ${count(result.diffs.length, "file")}. It is live.${restored}`);
      onClose();
      await studio.sync().catch(studio.complain);
    } else if (result.error?.code === "conflict") {
      setOvertaken(true);
      again();
    } else {
      take(result);
    }
  };
  const start = () => {
    setBusy(true);
    void publish()
      .catch(fail)
      .finally(() => setBusy(false));
  };

  const ready = studio.writable && !busy;
  const diagnostics = answer?.diagnostics.filter(({ relevant }) => relevant) ?? [];
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const footer = (
    <>
      <label class="row" title="Items that were taken for good come back, in the segments and interiors that change.">
        <input type="checkbox" checked={restore} onChange={() => setRestore(!restore)} />
        Restore one-time items
      </label>
      <span class="spacer" />
      <button
        type="button"
        class="quiet danger"
        data-action="discard all"
        disabled={busy || draft.edits.size === 0}
        onClick={() => draft.discard([...draft.edits.keys()])}
      >
        Discard all
      </button>
      {(failure !== undefined || answer?.ok === false) && (
        <button type="button" onClick={again}>
          Check again
        </button>
      )}
      <button type="button" class="primary" data-action="publish" disabled={!ready || !answer?.ok} onClick={start}>
        {busy ? "Publishing…" : "Publish now"}
      </button>
    </>
  );

  return (
    <Dialog title="Publish" wide onClose={onClose} footer={footer}>
      {!studio.writable && (
        <p class="notice bad">The server's content folder is read-only, so nothing can be published.</p>
      )}
      {failure !== undefined && <Problem>{failure} Your draft is kept.</Problem>}
      {(draft.merged.size > 0 || overtaken) && conflicts.length === 0 && (
        <p class="notice warn">
          Someone else changed {[...draft.merged].join(", ") || "these files"} since you began. Their changes are kept,
          and yours go on top.
        </p>
      )}
      {draft.notes.map((note) => (
        <p key={note} class="notice warn">
          {note}
        </p>
      ))}
      {conflicts.length > 0 ? (
        <Conflicts studio={studio} conflicts={conflicts} />
      ) : draft.edits.size === 0 ? (
        <p class="empty">The draft has no changes.</p>
      ) : (
        !answer && failure === undefined && <p class="empty">Checking the draft…</p>
      )}
      {answer?.ok && (
        <p class="notice good">The world loads with these changes to {count(answer.diffs.length, "file")}.</p>
      )}
      {stranded !== undefined && (
        <Stranding stranded={stranded} label="Publish anyway" disabled={!ready} onForce={start} />
      )}
      {answer?.ok === false && stranded === undefined && (
        <Problem>
          {errors > 0
            ? `The world would not load: ${count(errors, "error")}. Nothing has been changed.`
            : answer.error?.message}
        </Problem>
      )}
      {diagnostics.length > 0 && <Diagnostics {...{ studio, diagnostics, onClose }} />}
      {answer?.diffs.map((diff) =>
        isSpritePath(diff.path) ? (
          <SpriteDiff key={diff.path} studio={studio} path={diff.path} />
        ) : (
          <FileDiff
            key={diff.path}
            diff={diff}
            isNew={diff.diff.startsWith("--- /dev/null")}
            onDiscard={draft.edits.has(diff.path) ? () => draft.discard([diff.path]) : undefined}
          />
        ),
      )}
    </Dialog>
  );
}
