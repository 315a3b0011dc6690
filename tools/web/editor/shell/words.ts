// Numbers and times for people.

const TICKS_PER_SECOND = 30;

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? one : many}`;
}

export function distance(metres: number): string {
  return metres < 100_000 ? `${metres.toLocaleString("en")} m` : `${Math.round(metres / 1000).toLocaleString("en")} km`;
}

/** Such as "1 min 30 s". */
export function ticksAsTime(ticks: number): string {
  const seconds = Math.round((ticks / TICKS_PER_SECOND) * 100) / 100;
  const parts: [number, string][] = [
    [Math.floor(seconds / 86400), "d"],
    [Math.floor(seconds / 3600) % 24, "h"],
    [Math.floor(seconds / 60) % 60, "min"],
    [Math.round((seconds % 60) * 100) / 100, "s"],
  ];
  const shown = parts.filter(([amount]) => amount > 0).map(([amount, unit]) => `${amount} ${unit}`);
  return shown.join(" ") || "0 s";
}

/** A key as a label: "respawn_ticks" is "Respawn ticks". */
export function labelOf(key: string): string {
  const words = key.replace(/_/g, " ").replace(/\bnpc\b/, "NPC");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Whether the text holds every word of the query. */
export function matches(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

/** A share from 0 to 1, to this many significant digits. Only a certainty is shown as 100%. */
export function percent(share: number, digits: number): string {
  const text = (share * 100).toLocaleString("en", { maximumSignificantDigits: digits });
  return text === "100" && share < 1 - 1e-12 ? "<100%" : `${text}%`;
}
