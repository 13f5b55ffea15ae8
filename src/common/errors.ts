/** A mistake in what the user gave us. Its message names the cause and its place. Any other error is a bug. */
export class InputError extends Error {
  override name = "InputError";
}

/** Shows a user's text inside a message: quoted, escaped and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}
