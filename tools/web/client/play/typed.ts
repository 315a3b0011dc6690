// What a typed line means, and how the server's advice on what to type is shown.

import type { Span, TextMessage } from "@wildkeep/sdk";

/** The server's limits, in bytes of UTF-8. */
const SPEECH_BYTES = 500;
const COMMAND_BYTES = 1000;

/** Any other command may move the character, as an abbreviation, an exit's name or a script's command can. */
const FITS_IN_A_FIGHT = new Set(
  `help ? look l examine x exits ex map m places time date weather score sc effects affects who say inventory inv i
  abilities equipment eq party invite join ignore unignore cast eat drink quaff equip wear wield
  tell reply emote shout psay chat channels quests consider`.split(/\s+/),
);

/** The commands that the server's own messages quote, in every language. */
const QUOTED_COMMAND = /"(join [\w-]+|reclaim all)"/;

/** The text to send as a command, or undefined if it is speech. */
export function commandIn(typed: string): string | undefined {
  if (typed.startsWith("/")) {
    return typed.slice(1);
  }
  // "..." and a lone "@" are speech.
  return /^[.@](?![.\s]|$)/.test(typed) ? typed : undefined;
}

/** Whether a command takes the place of what the character was told to do before. */
export function isOrder(command: string): boolean {
  const [word = ""] = command.trim().toLowerCase().split(/\s/);
  return word !== "" && !/^[':]/.test(word) && !FITS_IN_A_FIGHT.has(word);
}

/** How many more bytes the server would take in this line. Below 0 it is too long. */
export function bytesLeft(typed: string): number {
  const command = commandIn(typed);
  const speech = command === undefined ? typed : /^(?:say\s+|')(.*)/i.exec(command)?.[1];
  const size = (text: string) => new TextEncoder().encode(text).length;
  return speech === undefined ? COMMAND_BYTES - size(command ?? "") : SPEECH_BYTES - size(speech);
}

/** The server words its advice for telnet, where a command has no slash. Here it gets one, and can be clicked. */
export function spansOf({ channel, text, spans }: TextMessage): Span[] | undefined {
  const quoted = channel === "game" || channel === "system" ? QUOTED_COMMAND.exec(text) : null;
  const command = quoted?.[1];
  if (spans || !quoted || command === undefined) {
    return spans;
  }
  const start = quoted.index + 1;
  return [
    { text: text.slice(0, start) },
    { text: `/${command}`, style: "exit", command },
    { text: text.slice(start + command.length) },
  ];
}

/** The same for a command's refusal. */
export function refusalOf(text: string): string {
  return text.replace(/; try help\.$/, "; try /help.");
}
