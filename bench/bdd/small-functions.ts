/** Work on very many functions, each of which is small. */
import { range, Script, seededIntegers, type Slot } from "./script.js";

/** Each adder sums two words of four bits, taken from 24 variables. No diagram has more than a few dozen nodes. */
export function smallAdders(count: number): Script {
  const script = new Script(24);
  const random = seededIntegers();
  const anyVariable = (): Slot => script.variable(random(24));
  for (let adder = 0; adder < count; adder++) {
    let carry = script.false;
    for (let bit = 0; bit < 4; bit++) {
      const [a, b] = [anyVariable(), anyVariable()];
      const differs = script.apply("xor", a, b);
      script.free(script.apply("xor", differs, carry));
      carry = script.merge("or", script.apply("and", a, b), script.merge("and", differs, carry));
    }
    if (adder % 10_000 === 0) script.report(carry);
    else script.free(carry);
  }
  return script;
}

/** Sifts with many functions alive. Each is a sum of three products of two variables, which lie far apart in the order. */
export function siftLiveFunctions(count: number): Script {
  const script = new Script(32);
  const random = seededIntegers();
  const product = (first: number): Slot =>
    script.all([first, 16 + ((first + random(3)) % 16)].map((variable) => script.literal(variable, random(2) === 0)));
  const functions = range(count).map(() => script.any(range(3).map(() => product(random(16)))));
  script.sift();
  for (const f of functions.slice(0, 10)) script.report(f);
  for (const f of functions.slice(10)) script.keep(f);
  return script;
}
