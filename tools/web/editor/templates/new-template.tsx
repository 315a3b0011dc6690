// The dialog that adds a template.

import { useState } from "preact/hooks";

import { Labelled } from "../forms/fields.js";
import type { Batch } from "../model/draft.js";
import type { Address } from "../model/placing.js";
import { fileNameProblem, idProblem } from "../model/references.js";
import type { Family } from "../model/templates.js";
import { Dialog } from "../shell/dialog.js";
import { Problem } from "../shell/problem.js";
import type { Studio } from "../shell/studio.js";
import { FAMILIES } from "./families.js";

const DROP_SCRIPT = "script";

export function NewTemplate({ studio, family, onClose }: { studio: Studio; family: Family; onClose: () => void }) {
  const { name: noun, folder, blank } = FAMILIES[family];
  const named = FAMILIES[family].fields.includes("name");
  const usual = `${folder}/custom.toml`;
  const lists = studio.world.templates(family).filter(({ pointer }) => pointer.length > 0);
  const isFree = studio.draft.tree(usual) === undefined || Array.isArray(studio.draft.tree(usual)?.[family]);
  const files = [...new Set([...(isFree ? [usual] : []), ...lists.map(({ path }) => path)])];
  const [form, setForm] = useState({
    id: "",
    name: "",
    home: family === "loot" ? DROP_SCRIPT : (files[0] ?? `${folder}/custom-list.toml`),
  });
  const [problem, setProblem] = useState<string>();

  const [id, name] = [form.id.trim(), form.name.trim()];
  const create = (batch: Batch): Address => {
    if (form.home === DROP_SCRIPT) {
      batch.set(`drops/${id}.toml`, [], { drops: [] });
      return { path: `drops/${id}.toml`, pointer: [] };
    }
    return { path: form.home, pointer: batch.append(form.home, [family], { id, ...(name && { name }), ...blank }) };
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const taken = studio.world.template(family, id) && `There is already one with this id.`;
    const mistake = taken ?? (form.home === DROP_SCRIPT ? fileNameProblem(id) : idProblem(id));
    const address = mistake === undefined ? studio.edit(`Add ${noun}`, create) : undefined;
    setProblem(mistake);
    if (address) {
      onClose();
      studio.reveal(address);
    }
  };
  const field = (key: "id" | "name", label: string) => (
    <Labelled label={label}>
      <input
        aria-label={label}
        value={form[key]}
        onInput={(event) => setForm({ ...form, [key]: event.currentTarget.value })}
      />
    </Labelled>
  );

  return (
    <Dialog title={`New ${noun}`} onClose={onClose}>
      <form class="fields" onSubmit={submit}>
        {field("id", "Id")}
        {named && field("name", "Name")}
        <Labelled label={family === "loot" ? "Kind" : "File"}>
          <select
            aria-label="File"
            value={form.home}
            onChange={(event) => setForm({ ...form, home: event.currentTarget.value })}
          >
            {family === "loot" && <option value={DROP_SCRIPT}>Chances in percent, in drops/</option>}
            {files.map((path) => (
              <option key={path} value={path}>
                {family === "loot" ? `Weights, in ${path}` : path}
              </option>
            ))}
          </select>
        </Labelled>
        {problem !== undefined && <Problem>{problem}</Problem>}
        <button type="submit" class="primary">
          Create
        </button>
      </form>
    </Dialog>
  );
}
