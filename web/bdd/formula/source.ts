/** What the user gave, as plain data, so that it can go to a worker and outlive a reload. */
import * as z from "zod/mini";
import { InputError } from "../../../src/common/errors.js";
import { MAX_MEGABYTES } from "./limits.js";

export const ExpressionSource = z.object({ expression: z.string(), byName: z.boolean() });
export type ExpressionSource = z.infer<typeof ExpressionSource>;

const EncodedFile = z.object({ name: z.string(), base64: z.string() });
export type EncodedFile = z.infer<typeof EncodedFile>;

export const Source = z.union([
  ExpressionSource,
  // `chosen` is an index into the functions that the files hold, such as a circuit's outputs.
  z.object({ files: z.array(EncodedFile), chosen: z.optional(z.int()) }),
]);
export type Source = z.infer<typeof Source>;

export function fileNames(files: readonly { name: string }[]): string {
  return files.map(({ name }) => name).join(", ");
}

export async function encodeFiles(files: readonly File[]): Promise<EncodedFile[]> {
  if (files.reduce((total, { size }) => total + size, 0) > MAX_MEGABYTES * 1e6) {
    throw new InputError(`it is over this page's limit of ${MAX_MEGABYTES} MB; the abax bdd commands read more`);
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, base64: await readBase64(file) })));
}

function readBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    // An empty file's data URL may have no comma.
    reader.onload = () => resolve(/,([^,]*)$/.exec(reader.result as string)?.[1] ?? "");
    reader.onerror = () =>
      reject(new InputError("it is a folder, or has changed since it was chosen; choose it again"));
    reader.readAsDataURL(file);
  });
}
