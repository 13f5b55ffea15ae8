/** Spells out the characters by which an entrant's text could command a terminal, or reorder what it shows. */
export function harmless(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** Each line behind a bar, so that none can pass for ours. */
export function harmlessBlock(text: string): string {
  const lines = text.trimEnd().split(/\r?\n/);
  return lines.map((line) => `  | ${harmless(line)}`).join("\n");
}
