import { expect, test } from "vitest";
import { formatResults, resultRows } from "../competition/results.js";
import { CUP } from "../cup/format.js";
import { parseTeams } from "./teams.js";

const pairs = (text) => [...parseTeams(text, "mancala")].map(([key, { team }]) => `${key}: ${team}`);

test.each([
  ["plain", "team,name\nRed,ann\nRed,bob\nBlue,zoë\n"],
  ["semicolons and CRLF", "Team;Name\r\nRed;Ann\r\nred;BOB\r\nBlue;zoe\u0308"],
  ["tabs, with an empty first column", "\tteam\tname\n\tRed\tann\n\tRed\tbob\n\tBlue\tzoë\n"],
  ["a title and empty rows", 'The "big" cup, 2003\n\nteam,name\n,\nRed,ann\n\nRed,bob\nBlue,zoë\n,,\n'],
  ["other columns, quotes and spaces", 'name , mail, "team"\nann,"a,b", "Red"\n bob ,,Red \nzoë,,Blue\n'],
  ["full-width letters", "team,name\nRed,ann\nＲｅｄ,bob\nBlue,zoë\n"],
  ["file names, and a row twice", "team,name\rRed,ann-mancala.ss\rRed,bob\rRed,bob\rBlue,zoë-mancala\r"],
])("teams.csv may have %s", (_, text) => {
  expect(pairs(text)).toEqual(["ann: Red", "bob: Red", "zoë: Blue"]);
});

test.each([
  ["Red,ann\nRed,bob\n", "no header with the columns team and name"],
  ["team,name,name\nRed,ann,bob\n", "line 1: two columns are titled name"],
  ["team,name\nRed,ann,bob\n", "line 2: it has more cells than the header"],
  ["team,name\nRed,ann\n,bob\n", 'line 3: "bob" has no team'],
  ["team,name\nRed;ann\n", 'line 2: "Red;ann" has nothing in the name column'],
  ["team,name\nRed,ann\nBlue,Ann\n", 'line 3: "Ann" is already in team "Red", on line 2'],
  ['team,name\n"Red,ann\n', "never closed"],
])("%j is refused", (text, message) => {
  expect(() => parseTeams(text, "mancala")).toThrow(message);
});

test("a team takes its better rank, and no name becomes a formula", () => {
  const tally = { stageReached: "groups", wins: 3, draws: 2, losses: 1, forfeits: 0 };
  const ranking = ["=cmd", "Ann", "+x", 'a,"b"'].map((name, i) => ({ rank: i + 1, name, ...tally }));
  const teams = parseTeams("team,name\n@home,+x\n@home,ann\n", "mancala");
  const rows = resultRows(ranking, { teams, pseudonyms: new Map() }, [{ name: "Ann", use: "library" }]);
  expect(formatResults(rows, CUP.columns({}), "mancala").split("\n")).toEqual([
    "rank,name,team,team rank,stage reached,wins,draws,losses,forfeits,engine use",
    "1,'=cmd,,1,groups,3,2,1,0,",
    "2,Ann,'@home,2,groups,3,2,1,0,library",
    "3,'+x,'@home,2,groups,3,2,1,0,",
    '4,"a,""b""",,4,groups,3,2,1,0,',
    "",
  ]);
});
