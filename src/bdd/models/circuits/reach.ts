/** Breadth-first search over sets of states. */
import { InputError, quote } from "../../../common/errors.js";
import { checkOptions, toList } from "../../../common/arguments.js";
import type { Limits } from "../../runtime/manager.js";
import type { Circuit, Port } from "./circuit.js";
import { type CircuitSource, toCircuit } from "./read.js";
import { StateMachine, type TraceStep } from "./state-machine.js";

export interface ReachOptions extends Limits {
  /** The names of the outputs or bad states to check, in place of the file's bad states. */
  bad?: string[];
  /** Whether to stop at the first bad state, without counting the states. */
  stopAtBad?: boolean;
  /** Called when the states at each step have been checked. */
  onStep?: (progress: { step: number; firstBadStep: number | null }) => void;
}

export interface Reachability {
  /** Null, like `depth`, only if the search stopped at a bad state. */
  states: bigint | null;
  /** How many steps add states. */
  depth: number | null;
  /** The names of the bad states that were looked for. */
  checked: string[];
  /** The reset is step 0. */
  firstBadStep: number | null;
  /** The name of the bad state that the trace ends in. */
  badState: string | null;
  /** A shortest way to a bad state, from step 0 to `firstBadStep`. */
  trace: TraceStep[] | null;
}

type Violation = Pick<Reachability, "firstBadStep" | "badState" | "trace">;

const OPTIONS: (keyof ReachOptions)[] = ["maxNodes", "timeout", "bad", "stopAtBad", "onStep"];

/** Counts the states that can be reached from the reset, and finds a shortest trace to a bad one. */
export function findReachableStates(source: CircuitSource, options: ReachOptions = {}): Reachability {
  checkOptions(options, OPTIONS, '{ bad: ["error"], maxNodes: 1e6, timeout: 10 }');
  const { bad, stopAtBad, onStep, ...limits } = options;
  const circuit = toCircuit(source);
  const badStates = bad === undefined ? circuit.badStates : findPorts(circuit, toList("names", bad));
  const checked = badStates.map(({ name }) => name);
  const machine = new StateMachine({ ...circuit, badStates }, limits);

  let violation: Violation = { firstBadStep: null, badState: null, trace: null };
  let states = 0n;
  let step = 0;
  for (const frontier of machine.frontiers()) {
    if (!violation.trace && machine.hasBadState(frontier)) {
      const { trace, badState } = machine.shortestTrace(step);
      violation = { firstBadStep: step, badState: checked[badState], trace };
      if (stopAtBad) return { states: null, depth: null, checked, ...violation };
    }
    states += machine.count(frontier);
    frontier.dispose();
    onStep?.({ step, firstBadStep: violation.firstBadStep });
    step++;
  }
  return { states, depth: Math.max(0, step - 1), checked, ...violation };
}

function findPorts({ outputs, badStates }: Circuit, names: string[]): Port[] {
  return names.flatMap((name) => {
    const isNamed = (port: Port): boolean => port.name === name;
    const ports = badStates.some(isNamed) ? badStates.filter(isNamed) : outputs.filter(isNamed);
    if (ports.length > 0) return ports;
    const example = badStates.at(0) ?? outputs.at(0);
    const hint = example ? `; the first is named ${quote(example.name)}` : "";
    throw new InputError(`there is no output or bad state named ${quote(String(name))}${hint}`, {
      code: "unknown-output",
    });
  });
}
