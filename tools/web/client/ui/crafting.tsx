// The recipes that the player knows.

import type { Recipe } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { describe } from "../play/words.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

function needsOf({ ingredients, station }: Recipe, times = 1): string {
  const amounts = ingredients.map((one) => describe({ ...one, quantity: one.quantity * times }));
  return amounts.join(", ") + (station === undefined ? "" : ` · ${station}`);
}

/** Empty if the recipe's name says it all. */
function yieldOf({ name, makes }: Recipe): string {
  const made = makes.map(describe).join(", ");
  return made === name ? "" : `Makes ${made}`;
}

export function Crafting({ game, recipes }: { game: Game; recipes: readonly Recipe[] }) {
  return (
    <Panel id="crafting" title="Crafting" onClose={() => game.services.close()}>
      <StackList stacks={recipes}>
        {(recipe) => (
          <StackRow
            stack={{
              id: recipe.id,
              template_id: recipe.makes[0]?.template_id ?? recipe.id,
              display_name: recipe.name,
              quantity: 1,
              bonuses: yieldOf(recipe),
            }}
            sprites={game.sprites}
            verb="Craft"
            most={recipe.possible}
            note={(times) => needsOf(recipe, times)}
            onMove={(quantity) => game.send("craft", { recipe: recipe.id, quantity })}
          />
        )}
      </StackList>
      {recipes.length === 0 && <p class="empty">You know no recipes.</p>}
    </Panel>
  );
}
