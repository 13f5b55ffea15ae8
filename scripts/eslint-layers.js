/** An ESLint rule: imports point one way, and reach another library only through its entry points. */
import { dirname, relative, resolve, sep } from "node:path";

const LIBRARIES = ["maxsum", "board", "bdd", "mancala", "growth", "games", "arena", "kgp", "report"];

/** What each layer may import, besides itself and common. */
const MAY_IMPORT = {
  common: [],
  maxsum: ["growth"],
  board: [],
  bdd: [],
  mancala: [],
  growth: [],
  games: ["mancala"],
  arena: ["games"],
  kgp: ["mancala", "arena"],
  report: ["maxsum", "board", "bdd", "growth"],
  cli: LIBRARIES,
  web: LIBRARIES,
};

const ENTRY_POINT = /^(index|internal|defaults)\.js$/;

/** `web`, or a folder of src/. */
function layerOf(path) {
  const [top, second] = relative(resolve(import.meta.dirname, ".."), path).split(sep);
  return top === "src" ? second : top;
}

export default {
  create(context) {
    const importer = layerOf(context.filename);
    const check = ({ source }) => {
      if (typeof source?.value !== "string" || !source.value.startsWith(".")) return;
      const imported = layerOf(resolve(dirname(context.filename), source.value));
      if (imported === importer || imported === "common") return;
      if (!MAY_IMPORT[importer].includes(imported)) {
        context.report({ node: source, message: `${importer} may not import ${imported}.` });
      } else if (!ENTRY_POINT.test(source.value.split("/").at(-1))) {
        context.report({ node: source, message: `Import ${imported} through an index, internal or defaults module.` });
      }
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
