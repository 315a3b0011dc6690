// What the browser remembers. Each tab has its own player, and guests outlive their tabs.

export interface Guest {
  name: string;
  token: string;
}

const TAB_KEY = "wildkeep.token";
const OFFERED_KEY = "wildkeep.offered";
const GUESTS_KEY = "wildkeep.guests";

type Store = "sessionStorage" | "localStorage";

// A browser may refuse storage altogether. The game then works, but remembers nothing.
function read(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function write(store: Store, key: string, value: unknown): void {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // As above.
  }
}

/** One from the address comes first, but takes the place of the tab's own only once it has worked. */
export function tabToken(): string | undefined {
  const token = read("sessionStorage", OFFERED_KEY) ?? read("sessionStorage", TAB_KEY);
  return typeof token === "string" ? token : undefined;
}

export function setTabToken(token: string | undefined): void {
  write("sessionStorage", OFFERED_KEY, null);
  write("sessionStorage", TAB_KEY, token ?? null);
}

/** For a token that the server has refused. */
export function forgetTabToken(token: string): void {
  if (read("sessionStorage", OFFERED_KEY) === token) {
    write("sessionStorage", OFFERED_KEY, null);
  } else {
    setTabToken(undefined);
  }
}

/** A studio's site sends its players to `#token=TOKEN`. Returns whether the address had one, which it then has no more. */
export function takeTokenFromAddress(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    write("sessionStorage", OFFERED_KEY, token);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return Boolean(token);
}

function isGuest(value: Partial<Guest> | null): value is Guest {
  return typeof value?.name === "string" && typeof value.token === "string";
}

/** The most recent first. */
export function savedGuests(): Guest[] {
  const guests = read("localStorage", GUESTS_KEY);
  return Array.isArray(guests) ? guests.filter(isGuest) : [];
}

export function forgetGuest(token: string): void {
  const others = savedGuests().filter((guest) => guest.token !== token);
  write("localStorage", GUESTS_KEY, others);
}

export function saveGuest({ name, token }: Guest): void {
  forgetGuest(token);
  write("localStorage", GUESTS_KEY, [{ name, token }, ...savedGuests()]);
}
