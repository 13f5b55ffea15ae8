/** Reads a zip that anyone may have made, within limits. */
import { isUtf8 } from "node:buffer";
import { unzipSync } from "fflate";
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";

/** By path, with `/` between the parts. */
export type Files = Map<string, Uint8Array>;

export interface FileLimits {
  files: number;
  /** Of all the files together, unpacked. */
  bytes: number;
}

/** Counts files as they are found, so that too much is refused before it is read. */
export class FileBudget {
  #files = 0;
  #bytes = 0;

  constructor(
    private readonly source: string,
    private readonly limits: FileLimits,
  ) {}

  add(bytes: number): void {
    const { source, limits } = this;
    this.#files++;
    this.#bytes += bytes;
    const code = "too-large";
    if (this.#files > limits.files) {
      throw new InputError(`${source} is over the limit of ${formatCount(limits.files)} files`, { code });
    }
    if (this.#bytes > limits.bytes) {
      throw new InputError(`${source} is over the limit of ${formatCount(limits.bytes / 2 ** 20)} MiB`, { code });
    }
  }
}

/** `source` names the zip in messages. Files for which `isWanted` is false are neither unpacked nor counted. */
export function readZip(
  source: string,
  zip: Uint8Array,
  limits: FileLimits,
  isWanted: (path: string) => boolean = () => true,
): Files {
  const budget = new FileBudget(source, limits);
  const paths = new Map<string, string>();
  const seen = new Set<string>();
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }): boolean => {
    if (/[/\\]$/.test(name)) return false;
    const path = checkedPath(source, name);
    if (!isWanted(path)) return false;
    if (seen.has(path)) throw new InputError(`${source} holds ${quote(path)} twice`);
    seen.add(path);
    // fflate unpacks no more than the size that the zip declares.
    budget.add(Math.max(size, originalSize));
    paths.set(name, path);
    return true;
  };
  try {
    const contents = unzipSync(zip, { filter });
    return new Map([...paths].map(([name, path]) => [path, contents[name]]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source} is not a zip that can be read (${(error as Error).message})`);
  }
}

/** macOS writes names in UTF-8 without the flag that says so, and fflate then gives one character for each byte. */
function decodeName(name: string): string {
  const bytes = Buffer.from(name, "latin1");
  return bytes.toString("latin1") === name && isUtf8(bytes) ? bytes.toString() : name;
}

/** Some of Windows's tools write a backslash between the parts. */
function checkedPath(source: string, name: string): string {
  const parts = decodeName(name).normalize().split(/[/\\]/);
  if (parts[0] === "" || /^[a-z]:/i.test(parts[0]) || parts.includes("..")) {
    throw new InputError(`${source} holds ${quote(name)}, a path that leads out of it`);
  }
  return parts.filter((part) => part !== "." && part !== "").join("/");
}
