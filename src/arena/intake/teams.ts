/** teams.csv: a row for each student, under a header with the columns `team` and `name`. */
import { CsvError, type Info, parse } from "csv-parse/sync";
import { InputError, quote } from "../../common/errors.js";
import { findKnownHeader, type Row } from "../../common/table/rows.js";
import { findGame } from "../../games/internal.js";
import { parseEntrantFileName } from "../entrants/file-names.js";
import type { Teams } from "../store/students.js";
import { nameKey } from "./hand-ins.js";

export type { Teams };

export function parseTeams(text: string, game: string): Teams {
  const { header, rows } = findTable(text);
  const [teamColumn, nameColumn] = ["team", "name"].map((title) => {
    const [column, another] = columnsTitled(title, header);
    if (another !== undefined) throw new InputError(`line ${header.line}: two columns are titled ${title}`);
    return column;
  });

  const members = new Map<string, { name: string; team: string; line: number }>();
  const spellings = new Map<string, string>();
  for (const row of rows) {
    const { cells, line } = row;
    if (cells.every((cell) => cell === "") || isHeader(row)) continue;
    const refuse = (reason: string): InputError => new InputError(`line ${line}: ${reason}`);
    if (cells.slice(header.cells.length).some(Boolean)) {
      throw refuse("it has more cells than the header; put quotes around a cell that holds the separator");
    }
    const written = cells[teamColumn] ?? "";
    const member = cells[nameColumn] ?? "";
    if (member === "") throw refuse(`${quote(cells.filter(Boolean).join(" "))} has nothing in the name column`);
    if (written === "") throw refuse(`${quote(member)} has no team; give one, or take the row out`);

    const name = parseEntrantFileName(member, findGame(game).id)?.name ?? member;
    // A keyboard for Japanese or Chinese may give full-width letters and digits.
    const teamKey = nameKey(written.normalize("NFKC"));
    const team = spellings.get(teamKey) ?? written;
    spellings.set(teamKey, team);
    const earlier = members.get(nameKey(name));
    if (earlier && earlier.team !== team) {
      throw refuse(`${quote(name)} is already in team ${quote(earlier.team)}, on line ${earlier.line}`);
    }
    members.set(nameKey(name), { name, team, line });
  }
  return members;
}

/** What stands above the header is a title. */
function findTable(text: string): { header: Row; rows: Row[] } {
  const split = (delimiter: string): Row[] => {
    try {
      return readRows(text, delimiter);
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      if (error.code === "CSV_QUOTE_NOT_CLOSED") throw new InputError("a quotation mark is never closed");
      return [];
    }
  };
  const { rows, at } = findKnownHeader(split, isHeader, new InputError("no header with the columns team and name"));
  return { header: rows[at], rows: rows.slice(at + 1) };
}

function readRows(text: string, delimiter: string): Row[] {
  const records = parse(text.replace(/\r\n?/g, "\n"), {
    delimiter,
    info: true,
    ltrim: delimiter !== "\t",
    relax_column_count: true,
    relax_quotes: true,
  }) as unknown as { record: string[]; info: Info }[];
  const tidy = (cell: string): string => cell.replace(/\s+/g, " ").trim();
  return records.map(({ record, info }) => ({ cells: record.map(tidy), line: info.lines }));
}

function columnsTitled(title: string, { cells }: Row): number[] {
  return cells.flatMap((cell, column) => (cell.toLowerCase() === title ? [column] : []));
}

function isHeader(row: Row): boolean {
  return columnsTitled("team", row).length > 0 && columnsTitled("name", row).length > 0;
}
