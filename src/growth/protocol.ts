/** What the parent and a candidate's process say to each other. */

export interface Answer {
  hash: number;
  opaque: boolean;
  text: string;
  number?: number;
}

/** What the first calls at a size showed. */
export interface Probe {
  /** A rough time for one call. */
  seconds: number;
  /** Spent on making and checking inputs. */
  setupSeconds: number;
  inputHash: number;
  /** The result, or the changed input of a function that returns nothing. */
  answer: Answer | null;
}

export interface Handlers {
  /** Gives the names of the exported functions. */
  load: (subject: { url: string; name: string; seed: number }) => Promise<string[]>;
  probe: (n: number) => Probe;
  sample: (n: number) => number;
}

export interface Request {
  method: keyof Handlers;
  argument: unknown;
}

export type Reply = { value: unknown; cpuSeconds: number } | { error: string };
