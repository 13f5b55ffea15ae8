/** Decides which names may be public, and gives the others pseudonyms. */
import { createHmac, randomUUID } from "node:crypto";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { type Entrant, sha256 } from "../entrants/entrant.js";
import { nameKey } from "../entrants/file-names.js";
import { type CourseSystem, type HandInRecord, readRoster } from "../store/students.js";

/** By the entrant's name. An entrant whose name is public has none. */
export type Pseudonyms = ReadonlyMap<string, string>;

/** No word praises or mocks, and no two sound alike. */
const ADJECTIVES =
  `Alpine Amber Arctic Autumn Azure Bamboo Bronze Canyon Cedar Cherry Cloudy Coastal Cobalt Copper Coral
  Cosmic Cotton Crimson Crystal Desert Dotted Eastern Emerald Forest Frosty Garden Ginger Golden Granite Hazel Indigo
  Island Ivory Jade Jungle Lemon Lilac Lunar Maple Marble Meadow Midnight Minty Misty Morning Northern Ocean Olive Orange
  Paper Pepper Purple Rainy River Ruby Sandy Scarlet Silver Snowy Striped Sunny Velvet Willow Winter`.split(/\s+/);
const ANIMALS =
  `Alpaca Antelope Badger Beaver Bison Bobcat Camel Caribou Cheetah Condor Coyote Cricket Dolphin Dragon Eagle
  Falcon Ferret Finch Flamingo Fox Gazelle Gecko Giraffe Hawk Hedgehog Heron Ibis Iguana Jaguar Kangaroo Koala Lemur
  Leopard Lion Lobster Lynx Magpie Meerkat Moose Octopus Ostrich Otter Owl Panda Parrot Pelican Penguin Puffin Rabbit
  Raven Reindeer Robin Salmon Seal Sparrow Squirrel Swan Tiger Toucan Turtle Walrus Wolf Wombat Zebra`.split(/\s+/);

/** After this many pseudonyms that are taken, the class is so large that one gets a number too. */
const TRIES_WITHOUT_NUMBER = 8;

/** A number this long may be an id or a date, left by a prefix that Abax misread as another system's. */
const MAY_HOLD_AN_ID = /\d{4}/;

interface Players {
  /** The names of the instructor's own players. */
  own: readonly string[];
  /** Where two records have one name, the first counts. */
  handIns: readonly HandInRecord[];
  /** Any further names. Nothing is known of them, so they are not public. */
  others: readonly string[];
}

/**
 * The public name of every player: its own, or a pseudonym. A name is public only if a course system shows where the
 * student's own part begins. In a plain folder it is a login, or has a prefix that Abax does not know.
 */
export function choosePublicNames(
  earlier: ReadonlyMap<string, string> | undefined,
  secret: string,
  { own, handIns, others }: Players,
): Map<string, string> {
  const mayBePublic = new Map<string, boolean>(
    own.map((name) => [name, isBuiltIn(name) || !MAY_HOLD_AN_ID.test(name)]),
  );
  const downloadedFrom = systemsOfDownload(handIns);
  for (const { entrant, system } of handIns) {
    if (entrant === null || mayBePublic.has(entrant)) continue;
    mayBePublic.set(entrant, downloadedFrom.includes(system) && !MAY_HOLD_AN_ID.test(entrant));
  }
  for (const name of others) if (!mayBePublic.has(name)) mayBePublic.set(name, earlier?.get(name) === name);

  const publicNames = new Map(earlier);
  const pseudonyms = pseudonymsIn(publicNames);
  // A late hand-in may be named after a pseudonym on the page.
  const given = new Set([...pseudonyms.values()].map(nameKey));
  const taken = new Set([...given, ...[...publicNames.keys(), ...mayBePublic.keys()].map(nameKey)]);
  for (const name of [...mayBePublic.keys()].sort()) {
    if (own.includes(name) && isBuiltIn(name)) publicNames.set(name, name);
    else if (pseudonyms.has(name)) continue;
    else if (mayBePublic.get(name) && !given.has(nameKey(name))) publicNames.set(name, name);
    else publicNames.set(name, takePseudonym(name, secret, taken));
  }
  return publicNames;
}

/**
 * The course systems that named the most hand-ins. A stray name such as hw3_2026_105_Ann Lee-mancala.py has Canvas's
 * form by chance, so what follows its numbers need not be the student's choice.
 */
function systemsOfDownload(handIns: readonly HandInRecord[]): CourseSystem[] {
  const paths = new Map<CourseSystem, Set<string>>();
  for (const { system, path } of handIns) paths.set(system, (paths.get(system) ?? new Set<string>()).add(path));
  const most = Math.max(...[...paths.values()].map(({ size }) => size));
  return [...paths].filter(([system, { size }]) => system !== "plain" && size === most).map(([system]) => system);
}

function takePseudonym(name: string, secret: string, taken: Set<string>): string {
  for (let attempt = 0; ; attempt++) {
    const [first, second, third] = createHmac("sha256", secret).update(`${attempt} ${name}`).digest();
    const words = `${ADJECTIVES[first % ADJECTIVES.length]} ${ANIMALS[second % ANIMALS.length]}`;
    const pseudonym = attempt < TRIES_WITHOUT_NUMBER ? words : `${words} ${third + 2}`;
    if (taken.has(nameKey(pseudonym))) continue;
    taken.add(nameKey(pseudonym));
    return pseudonym;
  }
}

/**
 * Only someone who has every program of the class, and knows whose it is, can find this. A random secret would do as
 * well, but a cup is drawn by its pseudonyms, and the same hand-ins and seed must give the same cup.
 */
export function secretOf(entrants: readonly Entrant[]): string {
  return sha256(JSON.stringify(entrants.map(({ name, hash }) => `${hash} ${name}`).sort()));
}

export function pseudonymsIn(publicNames: ReadonlyMap<string, string> | undefined, showNames = false): Pseudonyms {
  return new Map(showNames ? [] : [...(publicNames ?? [])].filter(([name, shownAs]) => name !== shownAs));
}

const SECRET_OF_THIS_PROCESS = randomUUID();

/**
 * The pseudonyms that a run's folder has stored for `names`, of which `own` are the instructor's. A name that it has not
 * decided on, as in a folder of an earlier release, gets one that lasts as long as this process.
 */
export async function readPseudonyms(
  folder: string,
  names: readonly string[],
  own: readonly string[],
  onWarning?: (message: string) => void,
): Promise<Pseudonyms> {
  const { publicNames, students = [], showNames } = (await readRoster(folder)) ?? {};
  const isNew = (name: string | null): boolean => name !== null && !publicNames?.has(name);
  const undecided = {
    own: own.filter(isNew),
    handIns: students.filter(({ entrant }) => isNew(entrant)),
    others: names.filter(isNew),
  };
  const pseudonyms = pseudonymsIn(choosePublicNames(publicNames, SECRET_OF_THIS_PROCESS, undecided), showNames);
  if (undecided.others.some((name) => pseudonyms.has(name))) {
    onWarning?.(
      `${folder} has stored no pseudonyms, so these will change; repeat its run to store them, or with --show-names`,
    );
  }
  return pseudonyms;
}

export function shownName(name: string, pseudonyms: Pseudonyms): string {
  return pseudonyms.get(name) ?? name;
}

/**
 * The `drawOrder` of a cup: that of the public names, so that its groups say nothing about the real ones. A cup that has
 * `begun` keeps its own.
 */
export function chooseDrawOrder(
  names: readonly string[],
  pseudonyms: Pseudonyms,
  begun: { drawOrder?: readonly string[] } | undefined,
  onWarning: (message: string) => void,
): readonly string[] | undefined {
  if (!names.some((name) => pseudonyms.has(name))) return begun?.drawOrder;
  if (!begun) return names.toSorted((a, b) => (shownName(a, pseudonyms) < shownName(b, pseudonyms) ? -1 : 1));
  if (!begun.drawOrder) {
    onWarning(
      "this cup was drawn before it had pseudonyms, so someone with the class list can work out the names from its page",
    );
  }
  return begun.drawOrder;
}

/**
 * Puts their pseudonyms for `names` in a message or a program's output, which often gives the program's file. There a
 * name may be cut short, or written as in a URL, so each longer word of it is replaced too.
 */
export function hideNames(text: string, names: readonly string[], pseudonyms: Pseudonyms): string {
  const hidden = names.filter((name) => pseudonyms.has(name)).sort((a, b) => b.length - a.length);
  if (hidden.length === 0) return text;
  const patterns = hidden.map((name) => {
    const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
    const spellings = (word: string): string => `(?:${word}|${encodeURI(word)})`;
    const whole = words.map(spellings).join(String.raw`(?:%[\da-f]{2}|[^\p{L}\p{N}]){1,9}`);
    return `(${[whole || "(?!)", ...words.filter(({ length }) => length > 2).map(spellings)].join("|")})`;
  });
  const anyName = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${patterns.join("|")})(?![\p{L}\p{N}])`, "giu");
  return text.replace(anyName, (_, ...groups: unknown[]) => shownName(hidden[groups.findIndex(Boolean)], pseudonyms));
}
