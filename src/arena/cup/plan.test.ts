import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { PRESETS } from "../../mancala/rules.js";
import { planTournament } from "./plan.js";
import { STAGES } from "./setup.js";

const MODES = ["consolation", "double", "none"];
const FIELDS = Array.from({ length: 99 }, (_, i) => i + 2);

const setupOf = (size, losers = "none", seed = 1) => ({
  names: Array.from({ length: size }, (_, i) => `e${i}`),
  game: "mancala",
  rules: PRESETS.mancala2003,
  seed,
  losers,
});

/** `lead` is by how many stones the first player wins; `fault(name)` is why an entrant fails to load, if it does. */
function result({ first, second }, lead, fault = () => undefined) {
  const forfeits = [first, second].flatMap((name, player) => (fault(name) ? [{ player, cause: fault(name) }] : []));
  if (forfeits.length > 0) {
    return { winner: forfeits.length === 2 ? null : [second, first][forfeits[0].player], stores: [0, 0], forfeits };
  }
  return { winner: lead > 0 ? first : lead < 0 ? second : null, stores: [64 + lead / 2, 64 - lead / 2], forfeits };
}

const number = (name) => Number(name.slice(1));
const byStrength = (game, fault) => result(game, 2 * Math.sign(number(game.second) - number(game.first)), fault);
const byChance = (game, fault) => result(game, 2 * (game.seed % 3) - 2, fault);

/** Plays to the end, and gives every plan on the way. */
function run(setup, play, choose = (pending) => pending) {
  const results = new Map();
  const plans = [planTournament(setup, results)];
  while (plans.at(-1).pending.length > 0) {
    for (const game of choose(plans.at(-1).pending)) results.set(game.id, play(game));
    plans.push(planTournament(setup, results));
  }
  return { plan: plans.at(-1), plans, results };
}

const pairingsOf = (brackets) => brackets.flatMap(({ rounds }) => rounds.flatMap(({ pairings }) => pairings));
const ranks = (plan) => plan.ranking.map(({ name, stageReached }) => `${name} ${stageReached}`);
const plays = (game, name) => game.first === name || game.second === name;

describe.each(MODES)("every field from 2 to 100, with losers %s", (losers) => {
  test("is played and ranked by the rules, whatever the results", () => {
    for (const size of FIELDS) {
      const setup = setupOf(size, losers, size);
      const random = new Random(size, losers);
      const faults = new Map(setup.names.map((name, i) => [name, i > 1 && ["naming", "error"][random.below(12)]]));
      const play = (game) => result(game, 2 * random.below(21) - 20, (name) => faults.get(name));
      const { plan, plans, results } = run(setup, play);
      checkSchedule(plan, plans);
      checkSeeding(
        plan,
        setup.names.filter((name) => faults.get(name) !== "naming"),
      );
      checkKnockout(plan, losers);
      checkRanking(plan, setup.names, results);
    }
  });

  test("goes by seed when the higher seed always wins, in the games foreseen", () => {
    for (const size of FIELDS) {
      const setup = setupOf(size, losers);
      const first = planTournament(setup, new Map());
      const { seeding } = planTournament(setup, new Map(first.pending.map((game) => [game.id, byStrength(game)])));
      const seed = new Map(seeding.map(({ name, seed }) => [name, seed]));
      const bySeed = (game) => result(game, 2 * Math.sign(seed.get(game.second) - seed.get(game.first)));
      const { plan, plans } = run(setup, (game) => (game.stage === "groups" ? byStrength(game) : bySeed(game)));
      expect(new Set(plans.map(({ expectedGames }) => expectedGames))).toEqual(new Set([plan.games.length]));
      // The losers' bracket may pair two strong seeds early, so only its top places are certain.
      const certain = losers === "double" ? 4 : size;
      const names = (rows) => rows.slice(0, certain).map(({ name }) => name);
      expect(names(plan.ranking)).toEqual(names(seeding));
      for (const { pairings } of plan.brackets[0].rounds) {
        const met = pairings.filter(({ games }) => games.length > 0);
        expect(met.filter(({ sides: [a, b] }) => a.seed + b.seed !== 2 * pairings.length + 1)).toEqual([]);
      }
    }
  });
});

function checkSchedule(plan, plans) {
  expect(new Set(plan.games.map(({ id }) => id)).size).toBe(plan.games.length);
  expect(plan.games.filter(({ id }) => !/^[a-z0-9-]+$/.test(id))).toEqual([]);
  const waves = plans
    .slice(0, -1)
    .map(({ pending }) => [...new Set(pending.map(({ stage }) => STAGES.indexOf(stage)))]);
  expect(waves.flat()).toEqual(waves.map(([stage]) => stage).sort());
  const asked = plans.flatMap(({ pending }) => pending);
  const lines = (games) =>
    games
      .map((game) => JSON.stringify(game))
      .sort()
      .join();
  expect(lines(asked)).toBe(lines(plan.games));

  const members = plan.groups.map(({ standings }) => standings.map(({ name }) => name));
  const seatings = members.flatMap((names) => names.flatMap((a) => names.filter((b) => b !== a).map((b) => a + b)));
  const groupGames = plan.games.filter(({ stage }) => stage === "groups");
  expect(groupGames.map(({ first, second }) => first + second).sort()).toEqual(seatings.sort());
  expect(plan.games.filter(({ id, opening }) => opening.length > 0 === /g[12]$/.test(id))).toEqual([]);
  const finalists = plan.games.filter(({ stage }) => stage === "final").map(({ first }) => first);
  expect(new Set(finalists)).toEqual(new Set(plan.ranking.slice(0, 2).map(({ name }) => name)));
}

function checkSeeding({ groups, seeding }, eligible) {
  expect(seeding.map(({ name }) => name).sort()).toEqual(eligible.sort());
  const winners = groups.map(({ standings }) => standings[0].name).filter((name) => eligible.includes(name));
  const advancing = seeding.filter(({ advances }) => advances);
  expect(advancing).toHaveLength(Math.min(eligible.length, winners.length > 16 ? 32 : 16));
  expect(advancing.map(({ name }) => name)).toEqual(expect.arrayContaining(winners));
  const rows = groups.flatMap(({ standings }) => standings);
  const rate = new Map(rows.map(({ name, points, played }) => [name, points / played]));
  for (const list of [advancing, seeding.filter(({ name }) => !winners.includes(name))]) {
    const rates = list.map(({ name }) => rate.get(name));
    expect(rates).toEqual(rates.toSorted((a, b) => b - a));
  }
}

/** Counts defeats, knowing nothing of a bracket's shape. */
function checkKnockout({ brackets, seeding, ranking, games }, losers) {
  const defeats = new Map();
  for (const { sides, winner, decidedBy } of pairingsOf(brackets)) {
    if (decidedBy === "bye") continue;
    const { name } = sides.find(({ name }) => name !== winner);
    defeats.set(name, (defeats.get(name) ?? 0) + 1);
  }
  const lives = losers === "double" ? 2 : 1;
  const rest = seeding.filter(({ advances }) => !advances).length;
  const wrong = ranking.filter(({ name, stageReached }) => {
    const lost = defeats.get(name) ?? 0;
    if (stageReached === "champion" || stageReached === "consolation winner") return lost >= lives;
    if (stageReached !== "groups" && stageReached !== "disqualified") return lost !== lives;
    return games.some((game) => game.stage !== "groups" && plays(game, name));
  });
  expect(wrong).toEqual([]);
  const idle = ranking.filter(({ stageReached }) => stageReached === "groups");
  expect(idle).toHaveLength(losers === "consolation" && rest > 1 ? 0 : rest);
}

function checkRanking({ ranking, seeding, games }, names, results) {
  expect(ranking.map(({ rank }) => rank)).toEqual(names.map((_, i) => i + 1));
  expect(ranking.map(({ name }) => name).sort()).toEqual(names.toSorted());
  expect(ranking.findLastIndex(({ stageReached }) => stageReached === "champion")).toBe(0);
  const advances = new Map(seeding.map(({ name, advances }) => [name, advances]));
  const classes = ranking.map(({ name }) => (advances.get(name) ? 0 : advances.has(name) ? 1 : 2));
  expect(classes).toEqual(classes.toSorted());
  const counted = ranking.map(({ name }) => {
    const own = games.filter((game) => plays(game, name)).map((game) => ({ ...game, ...results.get(game.id) }));
    const wins = own.filter(({ winner }) => winner === name).length;
    const draws = own.filter(({ winner, forfeits }) => winner === null && forfeits.length === 0).length;
    const forfeits = own.filter((game) =>
      game.forfeits.some(({ player }) => [game.first, game.second][player] === name),
    );
    return [wins, draws, own.length - wins - draws, forfeits.length].join();
  });
  expect(ranking.map((row) => [row.wins, row.draws, row.losses, row.forfeits].join())).toEqual(counted);
}

describe("a final between e0, the higher seed, and e1", () => {
  /** `leads` are e1's, game by game; later games are drawn. */
  const play = (leads, losers = "none", fault = undefined) =>
    run(setupOf(2, losers), (game) => {
      if (game.stage !== "final") return byStrength(game);
      return result(game, (leads.shift() ?? 0) * (game.first === "e1" ? 1 : -1), fault);
    }).plan;

  test.each([
    [[2, 0], "e1", "points", 2],
    [[-2, 4], "e1", "stones", 2],
    [[-2, 2, 0, 2], "e1", "extra-points", 4],
    [[0, 0, 0, 0, 6, -4], "e1", "extra-stones", 6],
    [[], "e0", "higher-seed", 8],
  ])("with leads %j goes to %s by %s", (leads, winner, decidedBy, games) => {
    const [final] = pairingsOf(play([...leads]).brackets);
    expect([final.winner, final.decidedBy, final.games.length]).toEqual([winner, decidedBy, games]);
  });

  test("plays each extra opening from both seats", () => {
    const extra = play([]).games.slice(4);
    const openings = extra.map(({ opening }) => opening.join());
    expect(openings.map((opening) => openings.indexOf(opening))).toEqual([0, 0, 2, 2, 4, 4]);
    expect(extra.map(({ first }) => first)).toEqual(["e0", "e1", "e0", "e1", "e0", "e1"]);
  });

  test("goes to the higher seed after two games when neither loads, and both lose them", () => {
    const plan = play([], "none", () => "error");
    expect(pairingsOf(plan.brackets)).toMatchObject([{ winner: "e0", decidedBy: "both-failed", points: [0, 0] }]);
    expect(plan.ranking[0]).toMatchObject({ name: "e0", wins: 2, draws: 0, losses: 2, forfeits: 2 });
  });

  test.each([
    [[-2, -2], "e0", 1],
    [[2, 2, -2, -2], "e0", 2],
    [[2, 2, 2, 2], "e1", 2],
  ])("in double elimination, with leads %j, goes to %s in %i pairings", (leads, champion, pairings) => {
    const plan = play([...leads], "double");
    expect([plan.ranking[0].name, plan.brackets.at(-1).rounds.length]).toEqual([champion, pairings]);
  });
});

describe.each(MODES)("the naming rule, with losers %s", (losers) => {
  const withNaming = (size, breaks) =>
    run(setupOf(size, losers), (game) => byStrength(game, (name) => breaks(name, game) && "naming")).plan;

  test.each(["knockout", "final"])("first broken in the %s ranks last, and changes nothing before it", (stage) => {
    const clean = withNaming(20, () => false);
    const plan = withNaming(20, (name, game) => name === "e0" && game.stage === stage);
    expect([ranks(plan)[0], ranks(plan)[19]]).toEqual(["e1 champion", "e0 disqualified"]);
    expect([plan.groups, plan.seeding]).toEqual([clean.groups, clean.seeding]);
    expect(plan.games.filter((game) => game.stage === stage && plays(game, "e0"))).toHaveLength(2);
  });

  test("broken by a whole group gives its place to an at-large entrant", () => {
    const members = planTournament(setupOf(64), new Map()).groups[0].standings.map(({ name }) => name);
    const { seeding, ranking } = withNaming(64, (name) => members.includes(name));
    expect(seeding.filter(({ advances }) => advances === "at-large")).toHaveLength(1);
    expect(
      ranking
        .slice(60)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(members.sort());
  });

  test("broken by all but one leaves a champion", () => {
    const plan = withNaming(9, (name) => name !== "e5");
    expect(ranks(plan)[0]).toBe("e5 champion");
    expect(plan.games.filter(({ stage }) => stage !== "groups")).toEqual([]);
  });

  test.each([
    ["groups", 16],
    ["knockout", 16],
    ["final", 2],
  ])("broken by everyone in the %s leaves no champion, but ranks all", (stage, disqualified) => {
    const plan = withNaming(16, (_name, game) => game.stage === stage);
    expect(plan.ranking).toHaveLength(16);
    expect(plan.ranking.findIndex(({ stageReached }) => stageReached === "disqualified")).toBe(16 - disqualified);
    expect(plan.notes.at(-1)).toMatch(/no champion/);
  });
});

test.each(MODES)("with losers %s, the order in which games finish changes nothing", (losers) => {
  const random = new Random(losers);
  const { plan } = run(setupOf(21, losers), byChance, (pending) => [random.pick(pending)]);
  expect(JSON.parse(JSON.stringify(plan))).toEqual(run(setupOf(21, losers), byChance).plan);
});

test("a field of 1,000 fills a bracket of 256", () => {
  const { plan } = run(setupOf(1000, "consolation"), byStrength);
  expect(plan.games).toHaveLength(250 * 12 + 2 * 255 + 2 * 743);
  expect([plan.brackets[0].rounds[0].name, ranks(plan)[0]]).toEqual(["round of 256", "e0 champion"]);
});

test("too few entrants, or two of one name, are refused", () => {
  expect(() => planTournament(setupOf(1), new Map())).toThrow(/at least 2 entrants/);
  expect(() => planTournament({ ...setupOf(2), names: ["a", "a"] }, new Map())).toThrow(/different names/);
});

// Stored tournaments resume by recomputing their schedule. If these change, they no longer can.
describe("the schedule is pinned", () => {
  const lines = ({ games }) =>
    games.map(({ id, stage, first, second, seed, opening }) => [id, stage, first, second, seed, ...opening].join(" "));

  test("for 3 entrants", () => {
    expect(lines(run(setupOf(3, "double"), byChance).plan).join("\n")).toMatchInlineSnapshot(`
      "group-a-1v2-g1 groups e2 e1 508328647
      group-a-1v2-g2 groups e1 e2 1495599370
      group-a-1v3-g1 groups e2 e0 1886358245
      group-a-1v3-g2 groups e0 e2 339478899
      group-a-2v3-g1 groups e1 e0 846769831
      group-a-2v3-g2 groups e0 e1 1940409911
      winners-r1-p2-g1 knockout e0 e1 896251079
      winners-r1-p2-g2 knockout e1 e0 345944350
      winners-r2-p1-g1 knockout e2 e0 358432092
      winners-r2-p1-g2 knockout e0 e2 1039181226
      winners-r2-p1-g3 knockout e2 e0 571706118 er fr al hr
      winners-r2-p1-g4 knockout e0 e2 839672860 er fr al hr
      losers-r2-p1-g1 knockout e2 e1 941045765
      losers-r2-p1-g2 knockout e1 e2 804377125
      final-r1-p1-g1 final e0 e2 241475011
      final-r1-p1-g2 final e2 e0 745684125"
    `);
  });

  test("for 37 entrants, with their ranks", () => {
    const fault = (name) => ({ e3: "naming", e4: "error", e5: "error" })[name];
    const digests = MODES.map((losers) => {
      const { plan } = run(setupOf(37, losers), (game) => byChance(game, fault));
      return createHash("sha256")
        .update([...lines(plan), ...ranks(plan)].join("\n"))
        .digest("hex")
        .slice(0, 16);
    });
    expect(digests).toMatchInlineSnapshot(`
      [
        "3e6f771e2086ffec",
        "00f2fd8aeb9343ac",
        "8c7e881c0022ac88",
      ]
    `);
  });
});
