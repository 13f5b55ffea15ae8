/** Escapes the characters by which an entrant's text could command a terminal, or reorder what it shows. */
export function escapeControlCharacters(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** Escapes each line and puts a bar before it, so that none can be mistaken for Abax's own output. */
export function quoteLines(text: string): string {
  const lines = text.trimEnd().split(/\r?\n/);
  return lines.map((line) => `  | ${escapeControlCharacters(line)}`).join("\n");
}
