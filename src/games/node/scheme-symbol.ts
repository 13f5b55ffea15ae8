/** How a starter writes a name. Between bars, a space, a quote or a parenthesis is a part of the symbol. */
export function schemeSymbol(text: string): string {
  return /^[\p{L}\p{M}\p{N}*_.-]+$/u.test(text) ? text : `|${text}|`;
}
