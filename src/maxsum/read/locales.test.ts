import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../common/errors.js";
import { fromUnits } from "../decimals.js";
import { readNumbers } from "./numbers.js";

const LOCALES =
  "en-US:USD en-GB:GBP en-IN:INR de-DE:EUR de-CH:CHF fr-FR:EUR pt-BR:BRL nl-NL:EUR sv-SE:SEK pl-PL:PLN ru-RU:RUB ja-JP:JPY es-MX:MXN es-CL:CLP tr-TR:TRY he-IL:ILS en-ZA:ZAR pt-AO:AOA".split(
    " ",
  );
const STYLES = {
  plain: { useGrouping: false },
  grouped: {},
  currency: { style: "currency" },
  code: { style: "currency", currencyDisplay: "code" },
  accounting: { style: "currency", currencySign: "accounting" },
};
const NAMES = "Ann Bo Cy Di Ed Flo Gus Hal".split(" ");
const labelled = (cells) => cells.map((cell, i) => [NAMES[i], cell]);
/** Each gives the rows, and the column to ask for. */
const LAYOUTS = {
  column: (cells) => [cells.map((cell) => [cell])],
  headed: (cells) => [[["Net profit"], ...cells.map((cell) => [cell])]],
  row: (cells) => [[cells]],
  labels: (cells) => [labelled(cells)],
  table: (cells) => [[["Name", "Profit"], ...labelled(cells)]],
  report: (cells, total) => [[["Sales, 2024", ""], ["", ""], ["Name", "Profit"], ...labelled(cells), ["Total", total]]],
  years: (cells) => [[["Year", "Profit"], ...cells.map((cell, i) => [2001 + i, cell])], "Profit"],
};

const sheet = fc.record({
  units: fc
    .constantFrom(99, 9_999, 9_999_999)
    .chain((max) => fc.array(fc.integer({ min: -max, max }), { minLength: 3, maxLength: 8 })),
  places: fc.constantFrom(0, 1, 2),
  locale: fc.constantFrom(...LOCALES),
  style: fc.constantFrom(...Object.keys(STYLES)),
  layout: fc.constantFrom(...Object.keys(LAYOUTS)),
  delimiter: fc.constantFrom(",", ";", "\t"),
  hasPlainSpaces: fc.boolean(),
});

test("numbers that Intl prints, in any locale and layout, give their true sum or a refusal", async () => {
  const sheets = fc.sample(fc.noBias(sheet), process.env.ABAX_SLOW_TESTS ? 10_000 : 600);
  const wrong = [];
  let refused = 0;
  for (const { units, places, locale, style, layout, delimiter, hasPlainSpaces } of sheets) {
    const [language, currency] = locale.split(":");
    const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
    const format = new Intl.NumberFormat(language, { ...STYLES[style], ...digits, currency });
    const print = (value) =>
      format.format(value / 10 ** places).replace(/\s/g, (space) => (hasPlainSpaces ? " " : space));
    const [rows, column] = LAYOUTS[layout](units.map(print), print(units.reduce((a, b) => a + b)));
    const text = stringify(rows, { delimiter });
    // Some thousands marks make the very text of plain numbers, which is read as such: "1.234\n5.678" or "1 234,5 678".
    const allPoints = units.map(print).every((cell) => /^-?\d+\.\d{3}$/.test(cell));
    const isPlainRow =
      layout === "row" && /^[-\u2212\d ,.]+\n$/.test(text) && /\d[ .]\d{3}/.test(text) && delimiter === ",";
    if (isPlainRow || (allPoints && (delimiter === "," || layout === "column" || layout === "row"))) continue;
    const sums = units.flatMap((_, start) =>
      units.map((_, end) => units.slice(start, end + 1).reduce((a, b) => a + b, 0)),
    );
    try {
      const read = await readNumbers([text], { column });
      const best = fromUnits(read.run.best, read.places);
      if (read.run.length !== units.length || best !== Math.max(0, ...sums) / 10 ** places) wrong.push(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused++;
    }
  }
  expect(wrong).toEqual([]);
  expect(refused / sheets.length).toBeLessThan(0.25);
}, 300_000);
