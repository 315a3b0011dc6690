// What is drawn over each figure's head: bars, a quest mark, its name and its speech.

import type { EntityId, Point } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { QUEST_MARKS } from "../play/quest-marks.js";
import { distance } from "../play/reach.js";
import { describe, details } from "../play/words.js";
import { boundsOf } from "./actors.js";
import type { Effects } from "./effects.js";
import type { Figure } from "./figure.js";
import type { Stage } from "./floor.js";
import { drawBar, drawBubble, drawCaption, drawHealthBar, drawNames, drawNote, drawPennant } from "./labels.js";
import { WORKER_GREEN, type NameTag } from "./labels.js";
import { GOLD } from "./paint.js";
import { entitySpriteNames } from "./sprites.js";

/** NPCs nearer than this many metres show their names. */
const NAME_RANGE = 3.5;
/** Further for one that talks, whom a quest may name, and for one with no sprite to say what it is. */
const STAND_IN_NAME_RANGE = 12;
const MARK_SIZE = 28;

/** Stacks a figure's bars and marks over its head, and gives the point above them. */
function drawBars({ pen, camera, sprites, battle }: Stage, game: Game, figure: Figure, hovered: boolean): Point {
  const { entity } = figure;
  const { id, health = 1, max_health = 1 } = entity;
  const { interactions, foe } = game;
  const at = camera.toScreen({ x: figure.x, y: boundsOf(figure, sprites)[1] - 0.05 });
  if (id === interactions.harvest?.node) {
    drawBar(pen, at, interactions.progress, GOLD);
    at.y -= 9;
  } else if (health < max_health || id === foe) {
    drawHealthBar(pen, at, health / max_health);
    at.y -= 9;
  }
  const asked = id === game.session.welcome?.entity ? game.session.pending.cast : undefined;
  const windUp = battle.windUpOf(id) ?? (asked && { name: asked.ability.name, progress: 0 });
  if (windUp) {
    drawBar(pen, at, windUp.progress, "#ffb066");
    drawCaption(pen, windUp.name, { x: at.x, y: at.y - 8 }, "#ffcf9e", 11);
    at.y -= 23;
  } else if (battle.isStaggered(id)) {
    drawCaption(pen, "staggered", at, GOLD, 11);
    at.y -= 14;
  }
  if (interactions.employs(entity)) {
    drawPennant(pen, at);
    at.y -= 12;
  }
  const mark = game.session.view.marks.get(id);
  if (mark) {
    drawCaption(pen, QUEST_MARKS[mark].glyph, { x: at.x, y: at.y + 3 }, QUEST_MARKS[mark].colour, MARK_SIZE);
    at.y -= MARK_SIZE - 2;
  }
  if (hovered && details(entity) !== "") {
    at.y -= drawNote(pen, details(entity), at);
  }
  return at;
}

function showsName({ self, sprites }: Stage, figure: Figure): boolean {
  const { entity } = figure;
  const range = !entity.talks && sprites.find(...entitySpriteNames(entity)) ? NAME_RANGE : STAND_IN_NAME_RANGE;
  return entity.kind === "player" || (entity.kind === "npc" && distance(figure, self) < range);
}

function nameColour({ self }: Stage, game: Game, figure: Figure): string {
  const { entity } = figure;
  if (entity.kind === "player") {
    return figure === self ? GOLD : "#bfe2ff";
  }
  if (game.interactions.employs(entity)) {
    return WORKER_GREEN;
  }
  return entity.stance === "hostile" ? "#ffb4a8" : "#ffffff";
}

export function drawOverheads(stage: Stage, game: Game, effects: Effects, hovered: EntityId | undefined): void {
  const { pen, camera, self } = stage;
  // In a crowd these keep their names. The rest go by id, so that names do not swap places from frame to frame.
  const foremost = [game.ally, game.foe, self.entity.id, hovered];
  const figures = stage.figures
    .filter(({ level }) => level === self.level)
    .sort(({ entity: a }, { entity: b }) => foremost.indexOf(b.id) - foremost.indexOf(a.id) || a.id - b.id);

  const names: NameTag[] = [];
  const speeches: [string, Point][] = [];
  for (const figure of figures) {
    const { entity } = figure;
    const at = drawBars(stage, game, figure, entity.id === hovered);
    const named = entity.id === hovered || showsName(stage, figure);
    if (named) {
      names.push({ text: describe(entity), colour: nameColour(stage, game, figure), at });
    }
    const speech = effects.speechOf(entity.id);
    if (speech !== undefined) {
      speeches.push([speech, { x: at.x, y: at.y - (named ? 16 : 0) }]);
    }
  }
  const covered = drawNames(pen, names);
  for (const [speech, at] of speeches.sort((a, b) => b[1].y - a[1].y)) {
    covered.push(drawBubble(pen, speech, at, camera.screen.width, covered));
  }
}
