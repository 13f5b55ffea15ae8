/** Memoised recursion over functions, on a stack of its own, so that depth is no limit. */
import { Bdd } from "../runtime/bdd.js";

/** A recursive function, written as a generator. It yields the arguments of a recursive call, and gets its result back. */
export type Recursive<Arguments, Result> = (functions: Arguments) => Generator<Arguments, Result, Result>;

/** The handles that are passed must stay live until it returns. */
export function recurse<Arguments extends Bdd[], Result>(body: Recursive<Arguments, Result>, first: Arguments): Result {
  const memo = new Memo<Result>();
  const calls = [{ functions: first, running: body(first) }];
  let result: Result | undefined;
  while (calls.length > 0) {
    const { functions, running } = calls[calls.length - 1];
    const step = running.next(result as Result);
    if (step.done) {
      result = step.value;
      memo.set(functions, result);
      calls.pop();
      continue;
    }
    result = memo.get(step.value);
    if (result === undefined) calls.push({ functions: step.value, running: body(step.value) });
  }
  return result as Result;
}

/** Results by the functions that they are for. A function is known by its edge, so the index is made anew when nodes have moved. */
class Memo<Result> {
  readonly #entries: [functions: Bdd[], result: Result][] = [];
  #byEdges = new Map<string, Result>();
  #movesSeen = 0;

  get(functions: Bdd[]): Result | undefined {
    const { moves } = Bdd.placeOf(functions[0]);
    if (moves !== this.#movesSeen) {
      this.#byEdges = new Map(this.#entries.map(([each, result]) => [keyOf(each), result]));
      this.#movesSeen = moves;
    }
    return this.#byEdges.get(keyOf(functions));
  }

  set(functions: Bdd[], result: Result): void {
    this.#entries.push([functions, result]);
    this.#byEdges.set(keyOf(functions), result);
  }
}

function keyOf(functions: Bdd[]): string {
  return functions.map((f) => Bdd.placeOf(f).edge).join();
}
