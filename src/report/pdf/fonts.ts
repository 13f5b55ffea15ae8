/** Our own text is set in DejaVu Sans. The author's words may bring a font of their own. */
import * as fontkit from "fontkit";
import { createRequire } from "node:module";
import type { ContentText, TFontDictionary } from "pdfmake/interfaces.js";
import { InputError, quote } from "../../common/errors.js";

export const BODY_FONT = "Body";
const OWN_FONT = "Own";

/** pdfmake would print the words of these scripts in reverse order. */
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{Bidi_Control}]/u;

const dejaVu = (face: string): string => createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`);

export class Fonts {
  readonly dictionary: TFontDictionary = {
    [BODY_FONT]: { normal: dejaVu("DejaVuSans"), bold: dejaVu("DejaVuSans-Bold") },
  };
  /** In order of preference. */
  readonly #faces = new Map<string, fontkit.Font>();

  /** `ownFile` is an absolute path. Of a collection, the first font is used. */
  constructor(ownFile?: string) {
    if (ownFile !== undefined) {
      const opened = fontkit.openSync(ownFile);
      const face = "fonts" in opened ? opened.fonts[0] : opened;
      // A damaged file shows only once its tables are read.
      face.layout("A");
      this.#faces.set(OWN_FONT, face);
      // pdfmake also takes a collection's file and a font's name as a pair, which its types leave out.
      const source = "fonts" in opened ? [ownFile, face.postscriptName ?? ""] : ownFile;
      this.dictionary[OWN_FONT] = { normal: source as string };
    }
    this.#faces.set(BODY_FONT, fontkit.openSync(dejaVu("DejaVuSans")) as fontkit.Font);
  }

  /** The author's text, each character in a font that has it. `label` names the text in an error. */
  typeset(text: string, label: string): ContentText {
    if (RIGHT_TO_LEFT.test(text)) {
      throw new InputError(`${label} has right-to-left text, which the reports cannot lay out; transliterate it`);
    }
    const runs: { text: string; font: string }[] = [];
    for (const { segment } of new Intl.Segmenter().segment(text)) {
      const font = this.#fontFor(segment, label);
      const last = runs.at(-1);
      if (last?.font === font) last.text += segment;
      else runs.push({ text: segment, font });
    }
    return { text: runs };
  }

  #fontFor(character: string, label: string): string {
    const points = Array.from(character, (part) => part.codePointAt(0) ?? 0);
    for (const [name, face] of this.#faces) {
      if (points.every((point) => face.hasGlyphForCodePoint(point))) return name;
    }
    const codes = points.map((point) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`).join(" ");
    throw new InputError(`the font lacks ${quote(character)} (${codes}) in ${label}`, { code: "missing-glyph" });
  }
}
