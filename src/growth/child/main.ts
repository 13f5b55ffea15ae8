/** The process that holds one candidate, and answers the parent's requests. */
import { Worker } from "node:worker_threads";
import { Random } from "../../common/random.js";
import type { Handlers, Reply, Request } from "../protocol.js";
import { Sampler, type Subject } from "./sampler.js";
import { cpuSeconds } from "./stopwatch.js";

const WARM_UP_SECONDS = 0.03;

new Worker(new URL("./watchdog.js", import.meta.url), { workerData: Number(process.argv[2]) });

let subject: Subject;
const samplers = new Map<number, Sampler>();

function samplerOf(n: number): Sampler {
  const known = samplers.get(n);
  if (known) return known;
  const sampler = new Sampler(subject, n);
  const warm = cpuSeconds() + (samplers.size === 0 ? WARM_UP_SECONDS : 0);
  if (sampler.probe.seconds < WARM_UP_SECONDS) {
    for (let batch = 0; batch < 2 || (batch < 20 && cpuSeconds() < warm); batch++)
      sampler.probe.seconds = sampler.sample();
  }
  samplers.set(n, sampler);
  return sampler;
}

const handlers: Handlers = {
  async load({ url, name, seed }) {
    const random = new Random(seed);
    Math.random = () => random.fraction();
    const loaded = (await import(url)) as Record<string, unknown>;
    // CommonJS exports arrive as the default export.
    const commonJs = typeof loaded.default === "object" && loaded.default !== null && "input" in loaded.default;
    const exported = commonJs ? (loaded.default as Record<string, unknown>) : loaded;
    subject = { input: exported.input, run: exported[name], seed } as Subject;
    const isFunction = (value: unknown): boolean =>
      typeof value === "function" && !/^class\b/.test(Function.prototype.toString.call(value));
    return Object.keys(exported).filter((key) => isFunction(exported[key]));
  },
  probe: (n) => samplerOf(n).probe,
  sample: (n) => samplerOf(n).sample(),
};

async function answer({ method, argument }: Request): Promise<Reply> {
  const start = cpuSeconds();
  try {
    return { value: await handlers[method](argument as never), cpuSeconds: cpuSeconds() - start };
  } catch (error) {
    const text = error instanceof Error && error.name === "Error" ? error.message : String(error);
    // A compiled module's address is its whole source.
    return {
      error: text
        .replace(/data:text\/javascript[^\s"']*/g, "the module")
        .split("\n")[0]
        .slice(0, 300),
    };
  }
}

// Hidden from the module, whose own messages would be taken for replies.
const send = process.send?.bind(process);
process.send = undefined;
process.on("message", (request: Request) => void answer(request).then((reply) => send?.(reply)));
