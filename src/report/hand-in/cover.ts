import type { Content } from "pdfmake/interfaces.js";
import { InputError } from "../../common/errors.js";
import type { Author } from "../pdf/author.js";
import { facts, heading, paragraph, renderPdf } from "../pdf/layout.js";

const TITLE = "Program 2";
/** Tried in turn until the sources fit. */
const SOURCE_FONT_SIZES = [9.5, 8];

const ORIGIN =
  "Abax generated the contents of this archive: this sheet, both reports and the source code. " +
  "The measurements and checks in the reports were run when the archive was made. " +
  "The four sum algorithms follow Weiss, Data Structures and Algorithm Analysis in C++, chapter 2.";

function content(author: Author, sourceFontSize: number): Content[] {
  const { name, course, date, sources } = author;
  const fields: [string, Content | undefined][] = [
    ["Name", name],
    ["Course", course],
    ["Date", date],
  ];
  return [
    { text: TITLE, fontSize: 26, bold: true },
    { text: "Maximum subsequence sum and the queens board", fontSize: 13, marginBottom: 20 },
    {
      stack: [
        facts(
          fields.filter((field): field is [string, Content] => field[1] !== undefined),
          60,
        ),
      ],
      fontSize: 12,
      marginBottom: 8,
    },
    heading("Sources consulted"),
    sources.length === 0
      ? paragraph("None listed.")
      : { ol: sources.map((source) => ({ ...source, marginBottom: 1 })), fontSize: sourceFontSize },
    heading("Contents"),
    paragraph(
      "The MaxSubSum and BoardGame archives each hold a report and a folder named source. " +
        "To run a program, unpack its archive and type “node source/main.js”. It needs only Node.js 20 or later. " +
        "For the sums, give an array as arguments, as in “node source/main.js 4 -3 5”, or on standard input. " +
        "The functions maxSubSum1 to maxSubSum4 are in source/maxsum/textbook.js.",
    ),
    heading("How this was made"),
    paragraph(ORIGIN),
  ];
}

export async function renderCover(author: Author): Promise<Uint8Array> {
  for (const size of SOURCE_FONT_SIZES) {
    const { bytes, pages } = await renderPdf(TITLE, author, content(author, size));
    if (pages === 1) return bytes;
  }
  throw new InputError("the sources do not fit on the one-page cover sheet; give fewer or shorter ones");
}
