/** Gives every hand-in a name of its own, which holds nothing that a course system added. */
import { quote } from "../../common/errors.js";
import type { ProgramEntrant } from "../entrants/entrant.js";
import { nameKey } from "../entrants/file-names.js";
import { OptionsError } from "../options-error.js";
import type { HandInRecord } from "../store/students.js";
import type { SkippedFile } from "./download.js";

export interface HandIn {
  record: Omit<HandInRecord, "entrant">;
  entrant: ProgramEntrant;
}

/** Undefined where no course system says who handed it in. */
export function submitterOf({ system, key }: HandIn["record"]): string | undefined {
  return key === undefined ? undefined : `${system} ${key}`;
}

interface NamingContext {
  /** The names of the instructor's own players. */
  reserved: readonly string[];
  earlierStudents: readonly HandInRecord[];
  skipped: SkippedFile[];
  onWarning: (message: string) => void;
}

/**
 * A known submitter keeps the name of an earlier run, and takes NAME-2 if NAME is not free. A hash of the id would not
 * do, since ids are few enough to try them all. Two different programs of one name with no ids are refused: they may be
 * two students, or two attempts. Any hand-in gives way to a player of the instructor's.
 */
export function assignNames(
  handIns: HandIn[],
  { reserved, earlierStudents, skipped, onWarning }: NamingContext,
): HandIn[] {
  const taken = new Map<string, { hash?: string; path: string }>();
  const dropped = new Set<HandIn>();
  const anonymous = handIns.filter(({ record }) => !submitterOf(record));
  for (const handIn of anonymous) {
    const { name, hash } = handIn.entrant;
    const { path } = handIn.record;
    const other = taken.get(nameKey(name));
    if (other && other.hash !== hash) throw duplicateNameError(name, [other.path, path]);
    if (other) {
      skipped.push({ path, reason: `a copy of ${other.path}` });
      dropped.add(handIn);
    } else taken.set(nameKey(name), { hash, path });
  }
  const reservedKeys = new Set(reserved.map(nameKey));

  // The name of a submitter who has gone stays taken, so that nobody else inherits its results.
  const names = new Map<string | undefined, string>();
  const known = handIns.filter(({ record }) => submitterOf(record));
  const byPath = new Map(known.map(({ record }) => [record.path, record]));
  for (const record of earlierStudents) {
    const { entrant, path } = record;
    if (entrant === null || !submitterOf(record) || reservedKeys.has(nameKey(entrant))) continue;
    const other = taken.get(nameKey(entrant));
    // The same file is the same submitter's, even where an earlier run read another id in its name.
    const submitter = submitterOf(byPath.get(path) ?? record);
    const isPresent = known.some((handIn) => submitterOf(handIn.record) === submitter);
    if (other && isPresent) throw duplicateNameError(entrant, [path, other.path]);
    names.set(submitter, entrant);
    taken.set(nameKey(entrant), { path });
  }
  const chosen = new Set(known.map(({ entrant }) => nameKey(entrant.name)));
  const order = ({ record }: HandIn): string => `${Number(record.late)} ${submitterOf(record)}`;
  const isFree = (name: string): boolean => !taken.has(nameKey(name)) && !reservedKeys.has(nameKey(name));
  const takeFreeName = ({ entrant, record }: HandIn): string => {
    let name = entrant.name;
    for (let number = 2; !isFree(name) || (name !== entrant.name && chosen.has(nameKey(name))); number++) {
      name = `${entrant.name}-${number}`;
    }
    taken.set(nameKey(name), { path: record.path });
    return name;
  };
  const rename = (handIn: HandIn, name: string): void => {
    const { record, entrant } = handIn;
    if (name !== entrant.name) onWarning(`${record.path} plays as ${name}, not as ${entrant.name}`);
    handIn.entrant = { ...entrant, name };
  };
  for (const handIn of anonymous) {
    if (dropped.has(handIn) || !reservedKeys.has(nameKey(handIn.entrant.name))) continue;
    // In a plain folder the name is the login, which grading still needs.
    handIn.record = { ...handIn.record, students: [{ id: handIn.entrant.name }] };
    rename(handIn, takeFreeName(handIn));
  }
  for (const handIn of known.sort((a, b) => (order(a) < order(b) ? -1 : 1))) {
    rename(handIn, names.get(submitterOf(handIn.record)) ?? takeFreeName(handIn));
  }
  return handIns.filter((handIn) => !dropped.has(handIn));
}

function duplicateNameError(name: string, paths: string[]): OptionsError {
  return new OptionsError(
    "duplicate-name",
    () => `two entrants are named ${quote(name)}: ${paths.join(" and ")}; keep one`,
  );
}

/** Older versions of Moodle repeat a group's hand-in for each member, under GROUP-FULL NAME. */
export function mergeGroupCopies(handIns: HandIn[]): HandIn[] {
  const firstCopies = new Map<string, HandIn["record"]>();
  return handIns.filter(({ record, entrant }) => {
    const [, group] = /^(.+?)-./.exec(record.students[0]?.fullName ?? "") ?? [];
    if (record.system !== "moodle" || !group) return true;
    const copy = JSON.stringify([group, entrant.name, entrant.hash]);
    const first = firstCopies.get(copy);
    if (first) Object.assign(first, { group, students: [...first.students, ...record.students] });
    else firstCopies.set(copy, record);
    return !first;
  });
}

/** The entrants that the option names, in any letter case. Throws if one is not among `names`. */
export function entrantsNamed(names: readonly string[], option: string, asked: readonly string[] = []): string[] {
  const found = asked.map((wanted) => {
    const name = names.find((each) => nameKey(each) === nameKey(wanted));
    if (name !== undefined) return name;
    throw new OptionsError("unknown-entrant", (nameOf) => {
      const some = names.slice(0, 20).map(quote).join(", ") + (names.length > 20 ? ", ..." : "");
      return `${nameOf(option)}: no entrant is named ${quote(wanted)}. The entrants are ${some}`;
    });
  });
  return [...new Set(found)];
}
