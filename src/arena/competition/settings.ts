/** KIND.json: a competition's settings, and which of them a later run must keep to. */
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { findGame, formatSettings } from "../../games/internal.js";
import { type OptionNamer, OptionsError } from "../options-error.js";
import { arrayOf } from "../records/array-schema.js";
import { limitsSchema, storedGameSchema } from "../records/parse-record.js";
import { readJson, storeFile } from "../store/files.js";
import { loadStoredGame, saveGameModule } from "../store/game-module.js";
import type { CommonSettings, Format } from "./format.js";

const commonSchema = z.object({
  seed: z.number(),
  game: storedGameSchema,
  rules: z.looseObject({}),
  limits: limitsSchema,
  added: arrayOf(z.string()),
});

export function settingsFileName({ kind }: Pick<Format, "kind">): string {
  return `${kind}.json`;
}

/** Undefined where the folder holds no competition of this kind. It loads the folder's game module, if any. */
export async function readSettings<Settings extends CommonSettings>(
  folder: string,
  format: Format<Settings>,
): Promise<Settings | undefined> {
  const path = join(folder, settingsFileName(format));
  const data = await readJson(path);
  if (data === undefined) return undefined;
  const headerSchema = z.object({ format: z.literal(`abax-${format.kind}`), version: z.int().min(1) });
  const version = headerSchema.safeParse(data).data?.version;
  if (version !== undefined && version > format.version) {
    throw new InputError(`${path} is of version ${version}, which needs a newer Abax`);
  }
  const common = commonSchema.safeParse(data).data;
  const own = version === undefined ? undefined : format.schema(version).safeParse(data).data;
  if (!common || !own) throw new InputError(`${path} is damaged or not Abax's`, { code: "settings-damaged" });
  await loadStoredGame(data, [folder]);
  return { ...own, ...common, rules: findGame(common.game).parseRules(common.rules) } as unknown as Settings;
}

/** The module is written first, so that the settings never name one that is missing. */
export async function saveSettings(folder: string, format: Format, settings: CommonSettings): Promise<void> {
  const data = { format: `abax-${format.kind}`, version: format.version, ...settings };
  await saveGameModule(folder, settings.game);
  await storeFile(join(folder, settingsFileName(format)), `${JSON.stringify(data, null, 2)}\n`);
}

/** Throws if the games that were played under `stored` would be unfit to count under `asked`. */
export function refuseChanges<Settings extends CommonSettings>(
  folder: string,
  format: Format<Settings>,
  stored: Settings,
  asked: Settings,
): void {
  const changes = (nameOf: OptionNamer): string[] => [
    ...describeDifferences(stored, asked, (settings) => labelCommonSettings(settings, nameOf)),
    ...(format.forbiddenChanges?.(stored, asked, nameOf) ?? []),
  ];
  if (changes(String).length === 0) return;
  throw new OptionsError("settings-changed", (nameOf) => {
    return `${folder} holds a ${format.kind} with other settings: ${changes(nameOf).join("; ")}`;
  });
}

type ValuesByLabel = Record<string, string | number | undefined>;

function labelCommonSettings({ seed, limits, rules }: CommonSettings, nameOf: OptionNamer): ValuesByLabel {
  const labelled = (values: object, labelOf: (name: string) => string): ValuesByLabel =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [labelOf(name), value === true ? "given" : value]),
    );
  return {
    [nameOf("seed")]: seed,
    ...labelled(limits, (name) => nameOf(`limits.${name}`)),
    ...labelled(formatSettings(rules), (name) => `the rule ${name}`),
  };
}

/** A label may be on one side alone, since some limits and rules are there only when they are given. */
export function describeDifferences<Settings>(
  stored: Settings,
  asked: Settings,
  label: (settings: Settings) => ValuesByLabel,
): string[] {
  const [before, now] = [stored, asked].map(label);
  return Object.keys({ ...before, ...now })
    .filter((name) => before[name] !== now[name])
    .map((name) => `${name} was ${before[name] ?? "not given"}, and is now ${now[name] ?? "not given"}`);
}
