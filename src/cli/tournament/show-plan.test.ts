import { expect, test } from "vitest";
import { planTournament } from "../../arena/cup/plan.js";
import { PRESETS } from "../../mancala/rules.js";
import { showPlan } from "./show-plan.js";

/** After `waves` rounds of games, in which eve breaks the naming rule, dev crashes and the others draw. */
function shown(waves) {
  const setup = {
    names: ["ada", "bram", "chidi", "dev", "eve"],
    game: "mancala",
    rules: PRESETS.kalah,
    seed: 1,
    losers: "none",
  };
  const causes = { dev: "error", eve: "naming" };
  const results = new Map();
  for (let wave = 0; wave < waves; wave++) {
    for (const { id, first, second } of planTournament(setup, results).pending) {
      const forfeits = [first, second].flatMap((name, player) =>
        causes[name] ? [{ player, cause: causes[name] }] : [],
      );
      const winner = forfeits.length === 1 ? [second, first][forfeits[0].player] : null;
      results.set(id, { winner, stores: [24, 24], forfeits });
    }
  }
  return showPlan(planTournament(setup, results), setup.game);
}

test("before any game, the groups are shown without places", () => {
  expect(shown(0)).toMatchInlineSnapshot(`
    "Group A (unfinished)
        Entrant  Points  Won  Drawn  Lost  Forfeits  Margin
        chidi       0.0    0      0     0         0       0
        dev         0.0    0      0     0         0       0
        ada         0.0    0      0     0         0       0
        bram        0.0    0      0     0         0       0
        eve         0.0    0      0     0         0       0

    Unfinished: 0 of about 28 games played."
  `);
});

test("an unfinished bracket shows who waits for whom", () => {
  expect(shown(2).slice(shown(2).indexOf("Knockout"))).toMatchInlineSnapshot(`
    "Knockout
      semi-final  chidi (1)  beat  dev (4)   2-0
                  ada (2)    v     bram (3)  1-1  so far
      final       chidi (1)  v     ?

    Unfinished: 24 of about 28 games played.

    Disqualified for breaking the naming rule: eve."
  `);
});

test("a finished tournament says what decided each tie", () => {
  expect(shown(20)).toMatchInlineSnapshot(`
    "Group A
         Entrant  Points  Won  Drawn  Lost  Forfeits  Margin  Decided by
      1  chidi       6.0    4      4     0         0    +192  lot
      2  ada         6.0    4      4     0         0    +192  lot
      3  bram        6.0    4      4     0         0    +192  lot
      4  dev         0.0    0      0     8         8    -384
      5  eve         0.0    0      0     8         8    -384  disqualification

    Seeding
         Entrant  Place  Points a game  Margin a game  Advances
      1  chidi    A1             0.750         +24.00  group winner
      2  ada      A2             0.750         +24.00  at large
      3  bram     A3             0.750         +24.00  at large
      4  dev      A4             0.000         -48.00  at large

    Knockout
      semi-final  chidi (1)  beat  dev (4)   2-0
                  ada (2)    beat  bram (3)  4-4  as higher seed, after 8 games
      final       chidi (1)  beat  ada (2)   4-4  as higher seed, after 8 games

    Ranking
         Entrant  Reached       Won  Drawn  Lost  Forfeits
      1  chidi    champion        6     12     0         0
      2  ada      final           4     20     0         0
      3  bram     semi-final      4     12     0         0
      4  dev      semi-final      0      0    10        10
      5  eve      disqualified    0      0     8         8

    Disqualified for breaking the naming rule: eve."
  `);
});
