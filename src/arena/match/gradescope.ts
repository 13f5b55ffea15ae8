/** Gradescope's results.json, as docs/specs.md of gradescope/autograder_samples defines it. */
import type { z } from "zod";
import { plural } from "../../common/format.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import { number, optionsOf, path } from "../runners/option-schema.js";
import { RANGES } from "../runners/ranges.js";
import type { PlayedMatch } from "./match.js";
import type { MatchGame } from "./score.js";

export const GRADESCOPE_OPTIONS = optionsOf({
  /** Where to write results.json. */
  file: path,
  /** The score for winning every game. The default is 100. */
  maxScore: number(RANGES.maxScore).optional(),
});

export type GradescopeOptions = z.input<typeof GRADESCOPE_OPTIONS>;

const MAX_FORFEITS_SHOWN = 5;

export class GradescopeResults {
  readonly #file: string;
  readonly #maxScore: number;

  constructor({ file, maxScore = 100 }: GradescopeOptions) {
    this.#file = file;
    this.#maxScore = maxScore;
  }

  /** Scores the first player. */
  async writeMatch({ players, games }: Pick<PlayedMatch, "players" | "games">): Promise<void> {
    const [{ name, wins, draws, losses }, baseline] = players;
    const score = Number(((this.#maxScore * (wins + draws / 2)) / games.length).toFixed(2));
    const summary = `${plural(games.length, "game")} against ${baseline.name}: ${wins} won, ${draws} drawn, ${losses} lost.`;
    await this.#write(score, summary, describeForfeits(name, games));
  }

  async writeUnplayable(reason: string): Promise<void> {
    await this.#write(0, `Your program could not be played: ${reason}`, []);
  }

  /** Gradescope shows a test's output as preformatted text, so the details go there. */
  async #write(score: number, summary: string, details: string[]): Promise<void> {
    const test = { name: "Match", score, max_score: this.#maxScore, output: [summary, ...details].join("\n\n") };
    try {
      await writeAtomically(this.#file, `${JSON.stringify({ score, tests: [test] }, null, 2)}\n`);
    } catch (error) {
      throw explainFileError(error, `write ${this.#file}`);
    }
  }
}

/** Only the student's own, since the baseline's messages may quote its source. */
function describeForfeits(name: string, games: readonly MatchGame[]): string[] {
  const counts = new Map<string, number>();
  for (const { first, second, forfeits } of games) {
    for (const { player, cause, message } of forfeits) {
      const reason = `(${cause}): ${message}`;
      if ([first, second][player] === name) counts.set(reason, (counts.get(reason) ?? 0) + 1);
    }
  }
  return [...counts]
    .slice(0, MAX_FORFEITS_SHOWN)
    .map(([reason, count]) => `Forfeited ${plural(count, "game")} ${reason}`);
}
