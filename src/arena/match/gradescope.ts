/** Gradescope's results.json, as docs/specs.md of gradescope/autograder_samples defines it. */
import type { z } from "zod";
import { plural } from "../../common/format.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import { describeItem, type MarkedItem, markItem, type RubricItem, sumOf } from "../grades/rubric.js";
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

interface Test {
  name: string;
  score: number;
  max_score: number;
  /** Gradescope shows it as preformatted text. */
  output: string;
}

export class GradescopeResults {
  readonly #file: string;
  readonly #items: readonly RubricItem[];
  readonly #hasRubric: boolean;

  /** Without a rubric, there is one test, whose points are in proportion to the score. */
  constructor({ file, maxScore = 100 }: GradescopeOptions, rubric?: readonly RubricItem[]) {
    this.#file = file;
    this.#items = rubric ?? [{ against: "", points: maxScore }];
    this.#hasRubric = rubric !== undefined;
  }

  /** Scores the first player. There is one match for each item. */
  async writeMatches(matches: readonly Pick<PlayedMatch, "players" | "games">[]): Promise<void> {
    const tests = this.#items.map((item, index) => {
      const { players, games } = matches[index];
      const [{ name, wins, draws, losses }, baseline] = players;
      const marked = markMatch(item, matches[index]);
      const summary = `${plural(games.length, "game")} against ${baseline.name}: ${wins} won, ${draws} drawn, ${losses} lost.`;
      const output = [summary, ...(this.#hasRubric ? [describeItem(marked)] : []), ...describeForfeits(name, games)];
      return this.#testOf(item, marked.earned, output.join("\n\n"));
    });
    await this.#write(tests);
  }

  async writeUnplayable(reason: string): Promise<void> {
    await this.#write(this.#items.map((item) => this.#testOf(item, 0, `Your program could not be played: ${reason}`)));
  }

  #testOf({ against, points, needs }: RubricItem, score: number, output: string): Test {
    const name = needs === undefined ? `Against ${against}` : `Score ${needs} against ${against}`;
    return { name: this.#hasRubric ? name : "Match", score, max_score: points, output };
  }

  async #write(tests: Test[]): Promise<void> {
    try {
      await writeAtomically(this.#file, `${JSON.stringify({ score: sumOf(tests, "score"), tests }, null, 2)}\n`);
    } catch (error) {
      throw explainFileError(error, `write ${this.#file}`);
    }
  }
}

/** What the first player has earned. */
export function markMatch(
  item: RubricItem,
  { players: [{ wins, draws }], games }: Pick<PlayedMatch, "players" | "games">,
): MarkedItem {
  return markItem(item, wins + draws / 2, games.length);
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
