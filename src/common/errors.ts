/** A mistake in what the user gave us. Its message names the cause and its place. Any other error is a bug. */
export class InputError extends Error {
  override name = "InputError";
  /** Set where a caller may want to tell this mistake from others, or to add advice of its own. */
  declare readonly code?: string;

  constructor(message?: string, options: ErrorOptions & { code?: string } = {}) {
    super(message, options);
    if (options.code !== undefined) this.code = options.code;
  }
}

/** The machine has failed, and nobody is to blame. The run stops, and can go on later. */
export class MachineFault extends Error {
  override name = "MachineFault";

  constructor(what: string) {
    super(`${what}. That is nobody's forfeit: run the same command again to go on`);
  }
}

/** Shows a user's text inside a message: quoted, escaped and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}
