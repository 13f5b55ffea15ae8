/** A tournament as the views need it: the plan that its results give, and ways to look things up. */
import {
  BRACKET_TITLES,
  type GameScore,
  type Pairing,
  type Plan,
  planTournament,
  type PublicGame,
  type PublicMoves,
  type PublicResult,
  type PublicSettings,
  type PublicState,
  scoreOf,
  type TournamentGame,
} from "../../src/arena/publish/internal.js";

/** The games between two entrants, in a group or a bracket. */
export interface Meeting {
  title: string;
  games: TournamentGame[];
  /** Only in a bracket. */
  pairing?: Pairing;
}

export class Tournament {
  readonly plan: Plan;
  readonly results: ReadonlyMap<string, PublicResult>;
  readonly games: ReadonlyMap<string, TournamentGame>;
  readonly #meetings = new Map<string, Meeting>();
  readonly #gamesOf: Map<string, TournamentGame[]>;

  constructor(
    readonly settings: PublicSettings,
    results: readonly PublicResult[],
    /** The hand-ins that have played with Abax's own engine or solver. */
    readonly engineUsers: readonly string[] = [],
  ) {
    this.results = new Map(results.map((result) => [result.id, result]));
    this.plan = planTournament(settings, this.results);
    this.games = new Map(this.plan.games.map((game) => [game.id, game]));
    this.#gamesOf = new Map(settings.names.map((name) => [name, []]));
    for (const { name, rounds } of this.plan.brackets) {
      for (const round of rounds) {
        const title =
          name === "main" || name === "final" ? capitalised(round.name) : `${BRACKET_TITLES[name]}, ${round.name}`;
        for (const pairing of round.pairings) this.#meetings.set(pairing.id, { title, games: [], pairing });
      }
    }
    for (const game of this.plan.games) {
      const key = meetingId(game.id);
      if (!this.#meetings.has(key))
        this.#meetings.set(key, { title: `Group ${key.split("-")[1].toUpperCase()}`, games: [] });
      this.meetingOf(game).games.push(game);
      for (const name of [game.first, game.second]) this.gamesOf(name).push(game);
    }
  }

  get champion(): string | undefined {
    return this.plan.ranking.find(({ stageReached }) => stageReached === "champion")?.name;
  }

  get finished(): boolean {
    return this.plan.pending.length === 0;
  }

  /** In the order of play, as far as they have been scheduled. */
  get finalGames(): TournamentGame[] {
    return this.plan.games.filter(({ stage }) => stage === "final");
  }

  meetingOf({ id }: TournamentGame): Meeting {
    return this.#meetings.get(meetingId(id)) as Meeting;
  }

  /** As in "Semi-final, game 2". */
  titleOf(game: TournamentGame): string {
    const { title, games } = this.meetingOf(game);
    return `${title}, game ${games.indexOf(game) + 1}`;
  }

  gamesOf(name: string): TournamentGame[] {
    return this.#gamesOf.get(name) ?? [];
  }

  /** Undefined until the game has been played. */
  scoreFor(name: string, { id, first, second }: TournamentGame): GameScore | undefined {
    const result = this.results.get(id);
    return result && scoreOf(this.settings, result, name === first ? 0 : 1, [first, second]);
  }
}

/** What is known now, from a server or from the page itself. */
export interface TournamentData {
  tournament: Tournament;
  /** `away` is a server that has stopped answering. */
  status: PublicState["status"] | "away";
  live: PublicMoves[];
  loadGame: (id: string, signal: AbortSignal) => Promise<PublicGame>;
}

function meetingId(gameId: string): string {
  return gameId.replace(/-g\d+$/, "");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
