/** Reads a zip that anyone may have made, within limits. */
import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import { type UnzipFileInfo, unzipSync } from "fflate";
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

  get bytesLeft(): number {
    return Math.max(this.limits.bytes - this.#bytes, 0);
  }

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
  budget: FileBudget,
  isWanted: (path: string) => boolean,
): Files {
  const wanted = new Map<string, { name: string; index: number }>();
  let entries = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    const index = entries++;
    if (/[/\\]$/.test(name)) return false;
    const path = checkedPath(source, name);
    if (!isWanted(path)) return false;
    if (wanted.has(path)) throw new InputError(`${source} holds ${quote(path)} twice`);
    // fflate unpacks no more than the size that the zip declares.
    budget.add(Math.max(size, originalSize));
    wanted.set(path, { name, index });
    return true;
  };
  try {
    const contents = unzipSync(zip, { filter, filenameDecoder: decodeName });
    const checksums = readChecksums(Buffer.from(zip.buffer, zip.byteOffset, zip.length), entries);
    const files: Files = new Map();
    for (const [path, { name, index }] of wanted) {
      if (crc32(contents[name]) !== checksums[index]) throw new Error(`${quote(path)} in it is damaged`);
      files.set(path, contents[name]);
    }
    return files;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source} is not a zip that can be read (${(error as Error).message})`);
  }
}

/** The CRC-32 of each entry, from the central directory. fflate neither checks these nor gives them out. */
function readChecksums(zip: Buffer, entries: number): number[] {
  const end = zip.lastIndexOf("PK\x05\x06", zip.length - 22);
  const isZip64 = end >= 20 && zip.toString("latin1", end - 20, end - 16) === "PK\x06\x07";
  let at = isZip64 ? zip.readUInt32LE(zip.readUInt32LE(end - 12) + 48) : zip.readUInt32LE(end + 16);
  return Array.from({ length: entries }, () => {
    const checksum = zip.readUInt32LE(at + 16);
    // A name, extra fields and a comment follow the fixed part.
    at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
    return checksum;
  });
}

/** The characters of the bytes from 128 up. Node's TextDecoder lacks this encoding. */
const CODE_PAGE_437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** A name without the flag for UTF-8 is in code page 437, as Windows writes it. But macOS writes UTF-8 without the flag. */
export function decodeName(bytes: Uint8Array): string {
  if (isUtf8(bytes)) return Buffer.from(bytes).toString();
  return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : CODE_PAGE_437[byte - 128])).join("");
}

/** Some of Windows's tools write a backslash between the parts. */
export function checkedPath(source: string, name: string): string {
  const parts = name.normalize().split(/[/\\]/);
  if (parts[0] === "" || /^[a-z]:/i.test(parts[0]) || parts.includes("..")) {
    throw new InputError(`${source} holds ${quote(name)}, a path that leads out of it`);
  }
  return parts.filter((part) => part !== "." && part !== "").join("/");
}
