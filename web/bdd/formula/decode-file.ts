import { InputError } from "../../../src/bdd/index.js";
import { compressionOf } from "../../../src/bdd/internal.js";
import { decodeBase64 } from "../../../src/common/base64.js";
import { MAX_MEGABYTES } from "./limits.js";
import type { EncodedFile } from "./source.js";

export interface DecodedFile {
  name: string;
  bytes: Uint8Array;
  /** The bytes as UTF-8, by which the format is recognised. The readers take the bytes. */
  text: string;
}

/** Decompresses gzip, as the commands do. */
export async function decodeFile({ name, base64 }: EncodedFile): Promise<DecodedFile> {
  const stored = decodeBase64(base64);
  const bytes = compressionOf(stored) === "gzip" ? await gunzip(new Blob([stored])) : stored;
  return { name, bytes, text: new TextDecoder().decode(bytes) };
}

async function gunzip(compressed: Blob): Promise<Uint8Array> {
  const reader = compressed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  while (size <= MAX_MEGABYTES * 1e6) {
    const { done, value } = await reader.read().catch(() => {
      throw new InputError("it is compressed with gzip, but is damaged or cut short");
    });
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  throw new InputError(`decompressed, it is over this page's limit of ${MAX_MEGABYTES} MB`);
}
