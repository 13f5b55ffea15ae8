/** The process that holds one candidate, and answers the parent's requests. */
import { Worker } from "node:worker_threads";
import { cpuSeconds } from "../../common/cpu-clock.js";
import { Random } from "../../common/random.js";
import type { Handlers, Reply, Request } from "../protocol.js";
import { type LoadedCandidate, type PreparedSize, prepareSize } from "./prepare-size.js";

new Worker(new URL("./watchdog.js", import.meta.url), { workerData: Number(process.argv[2]) });

let candidate: LoadedCandidate;
const preparedSizes = new Map<number, PreparedSize>();

function atSize(n: number): PreparedSize {
  const prepared = preparedSizes.get(n) ?? prepareSize(candidate, n, preparedSizes.size === 0);
  preparedSizes.set(n, prepared);
  return prepared;
}

const handlers: Handlers = {
  async load({ url, name, seed }) {
    const random = new Random(seed);
    Math.random = () => random.fraction();
    const loaded = (await import(url)) as Record<string, unknown>;
    // CommonJS exports arrive as the default export.
    const commonJs = typeof loaded.default === "object" && loaded.default !== null && "input" in loaded.default;
    const exported = commonJs ? (loaded.default as Record<string, unknown>) : loaded;
    candidate = { input: exported.input, run: exported[name], seed } as LoadedCandidate;
    const isFunction = (value: unknown): boolean =>
      typeof value === "function" && !/^class\b/.test(Function.prototype.toString.call(value));
    return Object.keys(exported).filter((key) => isFunction(exported[key]));
  },
  probe: (n) => atSize(n).probe,
  sample: (n) => atSize(n).sampler.sample(),
};

async function answer({ method, argument }: Request): Promise<Reply> {
  const start = cpuSeconds();
  try {
    return { value: await handlers[method](argument as never), cpuSeconds: cpuSeconds() - start };
  } catch (error) {
    const text = error instanceof Error && error.name === "Error" ? error.message : String(error);
    // A compiled module's data: URL holds its whole source, which would flood the message.
    return {
      error: text
        .replace(/data:text\/javascript[^\s"']*/g, "the module")
        .split("\n")[0]
        .slice(0, 300),
    };
  }
}

// Hide process.send from the user's module, whose messages would be mistaken for replies.
const send = process.send?.bind(process);
process.send = undefined;
process.on("message", (request: Request) => void answer(request).then((reply) => send?.(reply)));
