import { InputError } from "../common/errors.js";

/** Spells one of the library's options, such as `seed` or `limits.seconds`, in the way that the user gave it. */
export type OptionNamer = (option: string) => string;

/** A mistake whose message names options. `describe` gives the message with other names, such as a command's flags. */
export class OptionsError extends InputError {
  constructor(
    code: string,
    readonly describe: (nameOf: OptionNamer) => string,
  ) {
    super(
      describe((option) => option),
      { code },
    );
  }
}
