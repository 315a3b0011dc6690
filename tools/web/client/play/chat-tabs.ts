// The chat's tabs: which there are, and which of them a message belongs to.

import type { ChatChannel, TextMessage } from "@wildkeep/sdk";

/** A channel's tab has a `#`, since a script may call its channel anything. */
export type ChatTab = "all" | "near" | "tells" | `#${string}`;

export function channelOf(tab: ChatTab): string | undefined {
  return tab.startsWith("#") ? tab.slice(1) : undefined;
}

export function labelOf(tab: ChatTab): string {
  const name = channelOf(tab) ?? tab;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function tabsFor(channels: readonly ChatChannel[]): ChatTab[] {
  const scripted = channels.filter(({ name }) => name !== "party" && name !== "world");
  return ["all", "near", "#party", "#world", "tells", ...scripted.map(({ name }) => `#${name}` as const)];
}

/** What nobody said is only in `all`. */
export function tabOf({ channel, group = "" }: TextMessage): ChatTab {
  switch (channel) {
    case "say":
    case "emote":
      return "near";
    case "tell":
      return "tells";
    case "party":
    case "world":
      return `#${channel}`;
    case "group":
      return `#${group}`;
    default:
      return "all";
  }
}
