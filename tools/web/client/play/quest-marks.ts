// How a quest mark looks: over an NPC, on the small map, and beside a choice.

import type { QuestMark } from "@wildkeep/sdk";

export const QUEST_MARKS: Record<QuestMark["mark"], { glyph: string; colour: string }> = {
  ready: { glyph: "?", colour: "#ffdf3d" },
  offer: { glyph: "!", colour: "#ffdf3d" },
  waiting: { glyph: "?", colour: "#c4c4c4" },
};
