// Keeps passwords out of what the game's chat and the Overseer's console show and recall.

/** How long the reply to a password command is shown, unless another command comes first. It may hold a new password. */
export const SECRET_SHOWN_MS = 60_000;
export const HIDDEN_REPLY = "(The reply is no longer shown.)";

/** What to show in place of a command that may hold a password, or undefined for any other. */
export function maskedCommand(typed: string): string | undefined {
  // Loosely, since a misspelt command holds the password too. Even the first argument may be one, typed by mistake.
  const name = /^[\s/.@]*(pas+w|pas*word|psw)\w*/i.exec(typed)?.[0];
  return name && `${name} …`;
}
