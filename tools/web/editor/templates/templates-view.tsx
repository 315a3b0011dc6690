// The Templates tab.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { ChoiceList, choicesOf, searched } from "../forms/choices.js";
import type { Anchor } from "../model/anchor.js";
import type { Family } from "../model/templates.js";
import type { Pointer } from "../model/tree.js";
import { Icon } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";
import { FAMILIES } from "./families.js";
import { NewTemplate } from "./new-template.js";
import { TemplatePanel } from "./template-panel.js";

/** What the tab shows. */
export interface TemplateSelection {
  family: Family;
  anchor?: Anchor;
  /** A place in the template to scroll to. */
  within?: Pointer;
}

export function TemplatesView({
  studio,
  selection,
  onSelect,
}: {
  studio: Studio;
  selection: TemplateSelection;
  onSelect: (selection: TemplateSelection) => void;
}) {
  const { world } = studio;
  const { family, anchor } = selection;
  const [making, setMaking] = useState(false);
  const choices = useMemo(() => searched(choicesOf(world, family), ""), [world, family]);
  const address = anchor && studio.follow(anchor);
  const template = address && world.templateAt(address.path, address.pointer);
  const { name, plural } = FAMILIES[family];
  const several = family === "npc_list" ? plural : plural.toLowerCase();
  const open = (family: Family, id: string | undefined) => {
    const found = world.template(family, id ?? "");
    onSelect({ family, anchor: found && studio.anchor(found) });
  };

  useLayoutEffect(() => {
    if (!anchor && choices.length > 0) {
      open(family, choices[0]?.id);
    }
  });

  useLayoutEffect(() => {
    const place = `${selection.within?.join("/") ?? ""}/`;
    const cards = [...document.querySelectorAll<HTMLElement>("[data-pointer]")];
    const innermost = cards.filter((card) => place.startsWith(`${card.dataset.pointer ?? ""}/`)).at(-1);
    innermost?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  return (
    <>
      <aside class="side palette shelves">
        <section>
          <div role="group" aria-label="Kinds of template">
            {(Object.keys(FAMILIES) as Family[]).map((other) => (
              <button
                key={other}
                type="button"
                class="piece quiet"
                aria-pressed={other === family}
                onClick={() => onSelect({ family: other })}
              >
                <Icon name={FAMILIES[other].icon} />
                <span class="spacer">{FAMILIES[other].plural}</span>
                <small>{world.templates(other).length.toLocaleString("en")}</small>
              </button>
            ))}
          </div>
        </section>
        <section class="grow">
          <ChoiceList
            key={family}
            {...{ studio, choices }}
            label={several}
            isPicked={({ id }) => id === template?.id}
            onPick={({ id }) => open(family, id)}
          />
          <button type="button" onClick={() => setMaking(true)}>
            <Icon name="plus" />
            New {name}
          </button>
        </section>
      </aside>
      {template ? (
        <TemplatePanel key={`${template.path} ${template.pointer.join()}`} {...{ studio, template, family }} />
      ) : (
        <p class="empty spacer">
          {choices.length > 0 ? `Choose from the ${several} on the left.` : `This world has no ${several} yet.`}
        </p>
      )}
      {making && <NewTemplate studio={studio} family={family} onClose={() => setMaking(false)} />}
    </>
  );
}
