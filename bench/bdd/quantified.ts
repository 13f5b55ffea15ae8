/** Quantified Boolean formulas. */
import { range, Script, seededIntegers, type Slot } from "./script.js";

/** The variables are dealt to these blocks in turn, so every block is spread over the whole order. */
const [FREE, OUTER_FORALL, OUTER_EXISTS, INNER_FORALL, INNER_EXISTS, BLOCKS] = range(6);

/** Random clauses under the prefix ∀∃∀∃. Each has a free variable, a universal one and two existential ones. */
export function randomQbf(variables: number): Script {
  const script = new Script(variables);
  const random = seededIntegers();
  const blocks = range(BLOCKS).map((block) => range(variables).filter((variable) => variable % BLOCKS === block));
  const literalIn = (...choices: number[]): Slot => {
    const block = blocks[choices[random(choices.length)]];
    return script.literal(block[random(block.length)], random(2) === 0);
  };
  const clause = (): Slot =>
    script.any([
      literalIn(FREE),
      literalIn(OUTER_FORALL, INNER_FORALL),
      literalIn(OUTER_EXISTS, INNER_EXISTS),
      literalIn(INNER_EXISTS),
    ]);
  const halves = range(2).map(() => script.all(range(Math.floor(0.6 * variables)).map(clause)));
  let f = script.andExists(halves[0], halves[1], script.variableSet(blocks[INNER_EXISTS]));
  script.free(...halves);
  for (const block of [INNER_FORALL, OUTER_EXISTS, OUTER_FORALL]) {
    f = script.quantify(block === OUTER_EXISTS ? "exists" : "forall", f, script.variableSet(blocks[block]));
  }
  script.report(f);
  return script;
}
