/** Turns a Jupyter notebook into a module. python_errors.py finds a line's cell by the comments that are written here. */
import { z } from "zod";
import type { Files } from "../../entrants/zip.js";

export const NOTEBOOK_ENDING = /\.ipynb$/i;

const NOTEBOOK = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]).default("") })),
});

/** The body of any other cell magic, such as %%bash, is not run as Python. */
const OTHER_LANGUAGE = /^\s*%%(?!(time|timeit|capture|prun)\b)/;
const MAGIC = /^(?:[%!?]|[\w., ]+=\s*[%!]|[\w.]+\?\??\s*$)/;
/** Strings, comments, brackets and line ends: all that shows where a statement starts. An open string matches too, so no text is searched twice. */
const TOKEN = /("""|''')(?:\\.|[^\\])*?(?:\1|\\?$)|(["'])(?:\\.|[^\\\n])*?(?:\2|(?=\n)|\\?$)|#[^\n]*|\\\n|./sy;

/** Adds NAME.py for each NAME.ipynb that has none. */
export function withNotebooksAsModules(files: Files): Files {
  const modules = [...files]
    .filter(([path]) => NOTEBOOK_ENDING.test(path))
    .map(([path, bytes]) => [path.replace(NOTEBOOK_ENDING, ".py"), Buffer.from(moduleOf(path, bytes))] as const);
  return new Map([...modules, ...files]);
}

function moduleOf(path: string, notebook: Uint8Array): string {
  try {
    const { cells } = NOTEBOOK.parse(JSON.parse(new TextDecoder().decode(notebook)));
    const code = cells.map(({ cell_type: type, source }, i) => {
      const text = [source].flat().join("").replace(/\r\n?/g, "\n");
      return type === "code" && !OTHER_LANGUAGE.test(text) ? `# abax: cell ${i + 1}\n${withoutMagics(text)}\n` : "";
    });
    return code.join("");
  } catch {
    return `# abax: cell 1\nraise ValueError(${JSON.stringify(`${path} is not a notebook that can be read`)})\n`;
  }
}

/** Lines keep their numbers. Inside a string or brackets, a line that starts with % or ! is Python. */
function withoutMagics(cell: string): string {
  const lineAt = /( *|\t*)(?![ \t])((?:\\\n|[^\n])*)/y;
  let code = "";
  let depth = 0;
  let startsStatement = true;
  for (let at = 0; at < cell.length;) {
    lineAt.lastIndex = TOKEN.lastIndex = at;
    const line: RegExpExecArray | null = startsStatement ? lineAt.exec(cell) : null;
    const isMagic: boolean = line !== null && MAGIC.test(line[2]);
    const token: string = line && isMagic ? line[0] : (TOKEN.exec(cell) as RegExpExecArray)[0];
    code += line && isMagic ? `${line[1]}${line[1] && "pass"}${token.replace(/[^\n]/g, "")}` : token;
    at += token.length;
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth--;
    startsStatement = token === "\n" && depth <= 0;
  }
  return code;
}
