// The editor once it has the world: the top bar, the tabs, and the keys that work in all of them.

import { useEffect, useState } from "preact/hooks";

import { MapEditor } from "../map/map-editor.js";
import { MapView } from "../map/map-view.js";
import { Overseer, useWatch } from "../overseer/overseer.js";
import { PublishDialog } from "../publish/publish-dialog.js";
import { RollbackDialog } from "../publish/rollback.js";
import { NO_FILTERS, TableView } from "../table/table-view.js";
import { TemplatesView, type TemplateSelection } from "../templates/templates-view.js";
import { worldSelectionAt, WorldView, type WorldSelection } from "../world/world-view.js";
import { HelpDialog } from "./help.js";
import { isTyping, useChanges, useEvent, useKept, useWindowEvent } from "./hooks.js";
import { Icon, IconButton, type IconName } from "./icons.js";
import type { Studio, Toast } from "./studio.js";
import { count } from "./words.js";

const TABS = { Map: "map", Table: "table", Templates: "book", World: "globe", Overseer: "eye" } satisfies Record<
  string,
  IconName
>;
type Tab = keyof typeof TABS;

const TOAST_MS = 6000;

function Toasts({ studio }: { studio: Studio }) {
  const [toast, setToast] = useState<Toast>();
  useEvent(studio, "toast", setToast);
  useEffect(() => {
    const timer = setTimeout(() => setToast(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div class="toasts" role="log" aria-label="Messages">
      {toast && <p class={`notice ${toast.tone}`}>{toast.text}</p>}
    </div>
  );
}

/** A draft is kept under its world's name, and only its author knows whether this world once had that name. */
function OtherDrafts({ studio: { draft, store } }: { studio: Studio }) {
  return (draft.edits.size > 0 ? [] : store.otherWorlds).map((world) => (
    <button
      key={world}
      type="button"
      class="clip"
      data-action={`take over ${world}`}
      title="If this world has been renamed, this brings your unpublished changes here."
      onClick={() => void store.takeOver(world)}
    >
      Use the draft of “{world}”
    </button>
  ));
}

function DraftState({ studio: { draft, store, problems } }: { studio: Studio }) {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const broken = [...draft.published.values()].filter(({ error }) => error !== undefined);
  const words = { saved: "Draft saved", saving: "Saving draft", failed: "This browser cannot save the draft" }[
    store.state
  ];
  return (
    <>
      {broken.length > 0 && (
        <span class="badge bad" title={broken.map(({ path, error = "" }) => `${path}: ${error}`).join("\n")}>
          {broken.length > 1 ? count(broken.length, "file") : broken[0]?.path} cannot be read
        </span>
      )}
      {errors > 0 && <span class="badge bad">{count(errors, "error")}</span>}
      <span class={store.state === "failed" ? "badge bad" : "draft-state faint"}>
        {draft.edits.size > 0
          ? `${words} · ${count(draft.edits.size, "file")}`
          : store.state === "saved"
            ? "No changes"
            : words}
      </span>
    </>
  );
}

export function Workbench({ studio }: { studio: Studio }) {
  const { api, draft, store } = studio;
  const [editor] = useState(() => new MapEditor(studio));
  const [tab, setTab] = useKept<Tab>("tab", "Map");
  const [dialog, setDialog] = useState<"publish" | "rollback" | "help">();
  const [filters, setFilters] = useKept(`${studio.key} filter table`, NO_FILTERS);
  const [templateSelection, setTemplateSelection] = useState<TemplateSelection>({ family: "item" });
  const [worldSelection, setWorldSelection] = useState<WorldSelection>({ part: "settings", id: "" });
  // The views start afresh after a discard, without refused text or a message about the old draft.
  const [discards, setDiscards] = useState(0);
  useEvent(draft, "edit", () => dialog === "publish" && draft.undoLabel === "Discard" && setDiscards(discards + 1));
  const watch = useWatch(studio);
  const close = () => setDialog(undefined);
  useChanges(studio, "change");

  useEvent(studio, "reveal", (address) => {
    const template = studio.world.templateAt(address.path, address.pointer);
    const inWorldTab = worldSelectionAt(studio, address);
    if (inWorldTab) {
      setWorldSelection(inWorldTab);
      setTab("World");
    } else if (template) {
      setTemplateSelection({ family: template.family, anchor: studio.anchor(template), within: address.pointer });
      setTab("Templates");
    } else if (editor.reveal(address)) {
      setTab("Map");
    } else {
      studio.say(`The editor has no view of this. Edit ${address.path} on the server.`, "bad");
    }
  });
  // Whoever comes back to the editor may have changed the world elsewhere. A failure shows at the next publish.
  useWindowEvent("focus", () => void studio.sync().catch(() => undefined));
  useWindowEvent("beforeunload", (event) => {
    store.flush();
    if (store.state !== "saved" && draft.edits.size > 0) {
      event.preventDefault();
    }
  });
  useWindowEvent("keydown", (event) => {
    const key = `${event.ctrlKey || event.metaKey ? "ctrl " : ""}${event.key.toLowerCase()}`;
    if (key === "ctrl s") {
      // A field that waits to be left gives up its text first.
      (document.activeElement as HTMLElement | null)?.blur();
      setDialog(dialog ?? "publish");
    } else if (isTyping(event) || tab === "Overseer") {
      return;
    } else if (key === "ctrl y" || (key === "ctrl z" && event.shiftKey)) {
      draft.redo();
    } else if (key === "ctrl z") {
      draft.undo();
    } else if (key === "?") {
      setDialog("help");
    } else {
      return;
    }
    event.preventDefault();
  });

  return (
    <div class="app">
      <header class="top">
        <img src="icon.svg" alt="" width={24} height={24} />
        <h1 class="clip">{studio.world.catalog.name}</h1>
        <nav class="tabs" role="tablist">
          {(Object.keys(TABS) as Tab[]).map((name) => (
            <button key={name} type="button" role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
              <Icon name={TABS[name]} />
              {name}
            </button>
          ))}
        </nav>
        <span class="spacer" />
        <OtherDrafts studio={studio} />
        <DraftState studio={studio} />
        <IconButton
          icon="undo"
          label="Undo"
          keys={[draft.undoLabel, "Ctrl+Z"].filter(Boolean).join(", ")}
          disabled={!draft.undoLabel}
          onClick={() => draft.undo()}
        />
        <IconButton
          icon="redo"
          label="Redo"
          keys={[draft.redoLabel, "Ctrl+Y"].filter(Boolean).join(", ")}
          disabled={!draft.redoLabel}
          onClick={() => draft.redo()}
        />
        <IconButton icon="history" label="Roll back the last publish" onClick={() => setDialog("rollback")} />
        <button
          type="button"
          class="primary"
          title="Ctrl+S"
          disabled={draft.edits.size === 0}
          onClick={() => setDialog("publish")}
        >
          Publish
        </button>
        <IconButton icon="help" label="Keys" keys="?" onClick={() => setDialog("help")} />
        <span class="faint account">{api.account?.name}</span>
        <IconButton icon="leave" label="Sign out" onClick={() => api.signOut()} />
      </header>
      <main key={discards} class="view">
        {tab === "Map" && <MapView editor={editor} />}
        {tab === "Table" && <TableView studio={studio} filters={filters} onFilters={setFilters} />}
        {tab === "Templates" && (
          <TemplatesView studio={studio} selection={templateSelection} onSelect={setTemplateSelection} />
        )}
        {tab === "World" && <WorldView studio={studio} selection={worldSelection} onSelect={setWorldSelection} />}
        {tab === "Overseer" && <Overseer studio={studio} watch={watch} />}
      </main>
      {dialog === "publish" && <PublishDialog studio={studio} onClose={close} />}
      {dialog === "rollback" && <RollbackDialog studio={studio} onClose={close} />}
      {dialog === "help" && <HelpDialog onClose={close} />}
      <Toasts key={`after ${discards}`} studio={studio} />
    </div>
  );
}
