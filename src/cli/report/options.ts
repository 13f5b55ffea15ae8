/** Whatever the user can get wrong is tried here, before anything is measured. */
import { resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { type Author, prepareAuthor } from "../../report/author.js";
import { Fonts } from "../../report/fonts.js";
import { explainFileError } from "../files.js";
import type { CommonOptions } from "../options.js";

export interface ReportOptions extends CommonOptions {
  name?: string;
  course?: string;
  date?: string;
  source?: string[];
  font?: string;
  out: string;
}

function openFonts(file?: string): Fonts {
  if (file === undefined) return new Fonts();
  try {
    return new Fonts(resolve(file));
  } catch (error) {
    const explained = explainFileError(error, `read the font ${file}`);
    throw explained instanceof InputError ? explained : new InputError(`${file} is not a TrueType or OpenType font`);
  }
}

export function authorOf({ name, course, date, source, font }: ReportOptions): Author {
  date ??= new Date().toLocaleDateString("en-US", { dateStyle: "long" });
  return prepareAuthor({ name, course, date, sources: source }, openFonts(font));
}
