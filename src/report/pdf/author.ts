import type { ContentText } from "pdfmake/interfaces.js";
import { InputError, quote } from "../../common/errors.js";
import type { Fonts } from "./fonts.js";

/** Two lines of a report's heading at most, even in the widest letters. */
const MAX_FIELD = 100;
const MAX_SOURCE = 1000;
const MAX_SOURCES = 50;
const MAX_LAST_NAME = 40;

export interface AuthorDetails {
  name?: string;
  course?: string;
  date: string;
  sources?: readonly string[];
}

/** Who hands the work in, checked and ready to print. */
export interface Author {
  fonts: Fonts;
  name?: ContentText;
  course?: ContentText;
  date: ContentText;
  sources: ContentText[];
}

/** Text pasted from a page brings line breaks, soft hyphens and zero-width spaces. */
function tidy(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function prepareAuthor({ name, course, date, sources = [] }: AuthorDetails, fonts: Fonts): Author {
  const field = (given: string, label: string, limit = MAX_FIELD): ContentText => {
    const text = tidy(given);
    if (text === "") throw new InputError(`${label} is empty`);
    if (text.length > limit) throw new InputError(`${label} is over the limit of ${limit} characters`);
    return fonts.typeset(text, label);
  };
  if (sources.length > MAX_SOURCES) throw new InputError(`give at most ${MAX_SOURCES} sources`);
  return {
    fonts,
    name: name === undefined ? undefined : field(name, "the name"),
    course: course === undefined ? undefined : field(course, "the course"),
    date: field(date, "the date"),
    sources: sources.map((source, i) => field(source, `source ${i + 1}`, MAX_SOURCE)),
  };
}

/** The last name in "First Last" or "Last, First", reduced to what is safe in a file name everywhere. */
export function lastNameOf(name: string): string {
  const bare = tidy(name)
    .replace(/ \(.*\)$/, "")
    .replace(/(,? ([JS]r|II|III|IV|Ph\.?D|M\.?D|[BM]\.?Sc|Esq)\.?)+(?=,|$)/g, "");
  const words = (bare.includes(",") ? [bare.split(",")[0]] : bare.split(" "))
    .map((word) => word.replace(/[^\p{L}\p{M}\p{N}-]/gu, ""))
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  const last = words.at(-1);
  if (last === undefined) throw new InputError(`the name ${quote(name)} has no last name to put in a file name`);
  return Array.from(last).slice(0, MAX_LAST_NAME).join("");
}
