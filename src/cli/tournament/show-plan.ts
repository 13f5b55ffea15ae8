/** A tournament in the terminal, finished or not. */
import {
  type Bracket,
  BRACKET_TITLES,
  describeAdvancement,
  describeDecision,
  describeProgress,
  describeTieBreak,
  type Group,
  type Pairing,
  type Placing,
  type Plan,
  type Seed,
  seededByLot,
  signed,
  type Slot,
} from "../../arena/publish/internal.js";
import { formatTable } from "../../common/format.js";

/** `game` is the game's key. */
export function showPlan(plan: Plan, game: string): string {
  return [
    ...plan.groups.map((group) => showGroup(group, game)),
    plan.seeding.length > 0 ? showSeeding(plan.seeding) : "",
    ...plan.brackets.map((bracket) => showBracket(bracket, game)),
    plan.ranking.length > 0 ? showRanking(plan.ranking) : `Unfinished: ${describeProgress(plan)}.`,
    plan.notes.join("\n"),
  ]
    .filter((part) => part !== "")
    .join("\n\n");
}

function showGroup({ name, finished, standings }: Group, game: string): string {
  const remarks = standings.map((standing) => describeTieBreak(standing, game));
  const header = ["", "Entrant", "Points", "Won", "Drawn", "Lost", "Forfeits", "Margin"];
  const rows = standings.map((row, i) => [
    finished ? String(i + 1) : "",
    row.name,
    row.points.toFixed(1),
    ...[row.wins, row.draws, row.losses, row.forfeits].map(String),
    signed(row.margin),
    remarks[i],
  ]);
  if (remarks.some((remark) => remark !== "")) header.push("Decided by");
  return section(`Group ${name}${finished ? "" : " (unfinished)"}`, [header, ...rows], "rlrrrrrr");
}

function showSeeding(seeding: Seed[]): string {
  const rows = seeding.map((row, i) => [
    String(row.seed),
    row.name,
    `${row.group}${row.place}`,
    row.pointsAGame.toFixed(3),
    signed(row.marginAGame, 2),
    describeAdvancement(row),
    seededByLot(seeding, i) ? "by lot" : "",
  ]);
  return section("Seeding", [["", "Entrant", "Place", "Points a game", "Margin a game", "Advances"], ...rows], "rllrr");
}

function showBracket({ name, rounds }: Bracket, game: string): string {
  const rows = rounds.flatMap((round) =>
    round.pairings
      .filter(({ sides }) => sides.some((side) => side !== "bye"))
      .map((pairing, i) => [i === 0 ? round.name : "", ...pairingCells(pairing, game)]),
  );
  return rows.length > 0 ? section(BRACKET_TITLES[name], rows) : "";
}

/** The winner comes first, so that the line reads as a sentence. */
function pairingCells(pairing: Pairing, game: string): string[] {
  const { sides, points, winner, decidedBy } = pairing;
  const secondGoesFirst = sides[0] === "bye" || (typeof sides[1] !== "string" && sides[1].name === winner);
  const [a, b] = secondGoesFirst ? [1, 0] : [0, 1];
  if (decidedBy === "bye") return [slotName(sides[a]), "bye"];
  const score = `${points[a]}-${points[b]}`;
  const versus = [slotName(sides[a]), winner === null ? "v" : "beat", slotName(sides[b])];
  if (decidedBy === null) return points[0] + points[1] > 0 ? [...versus, score, "so far"] : versus;
  return [...versus, score, describeDecision(pairing, game)];
}

function slotName(slot: Slot): string {
  return typeof slot === "string" ? "?" : `${slot.name} (${slot.seed})`;
}

function showRanking(ranking: Placing[]): string {
  const rows = ranking.map(({ rank, name, stageReached, wins, draws, losses, forfeits }) =>
    [rank, name, stageReached, wins, draws, losses, forfeits].map(String),
  );
  return section("Ranking", [["", "Entrant", "Reached", "Won", "Drawn", "Lost", "Forfeits"], ...rows], "rllrrrr");
}

function section(title: string, rows: string[][], align = ""): string {
  return `${title}\n${formatTable(rows, align).replace(/^/gm, "  ")}`;
}
