/**
 * The level openings of a league, kept in openings.json. The engine chooses them, so with the file a folder still
 * opens under a release whose engine would choose others.
 */
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import type { GameChoice } from "../../games/internal.js";
import { distinctOpenings, openingOfLayout } from "../openings/distinct-openings.js";
import { arrayOf } from "../records/array-schema.js";
import { readJson, storeFile } from "../store/files.js";
import type { OpeningSource } from "./plan.js";

const FILE_NAME = "openings.json";
const bookSchema = z.record(z.string(), arrayOf(arrayOf(z.string())));

export class OpeningBook {
  constructor(
    private readonly choice: GameChoice,
    private readonly bySeed: Record<string, string[][] | undefined> = {},
  ) {}

  static async read(folder: string, choice: GameChoice): Promise<OpeningBook> {
    const path = join(folder, FILE_NAME);
    const data = await readJson(path);
    if (data === undefined) return new OpeningBook(choice);
    const stored = bookSchema.safeParse(data).data;
    if (!stored) throw new InputError(`${path} is damaged; restore it, or remove it to have the openings chosen again`);
    return new OpeningBook(choice, stored);
  }

  readonly openings: OpeningSource = (seed, count, startSeeds) => {
    const known = this.bySeed[seed] ?? [];
    if (known.length < count) {
      const source = distinctOpenings(this.choice, seed, "level");
      const drawn =
        startSeeds?.map((startSeed) => openingOfLayout(this.choice, startSeed, "level")) ??
        Array.from({ length: count }, () => source.next().value);
      known.push(...drawn.slice(known.length));
      this.bySeed[seed] = known;
    }
    return known.slice(0, count);
  };

  async save(folder: string): Promise<void> {
    await storeFile(join(folder, FILE_NAME), `${JSON.stringify(this.bySeed)}\n`);
  }
}
