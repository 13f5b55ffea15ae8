import { fileURLToPath } from "node:url";

/** A path in the built package. The same from src/ and dist/, since hosts always run built. */
export function builtPath(path: string): string {
  return fileURLToPath(new URL(`../../../dist/${path}`, import.meta.url));
}

/** A file of dist/hosts/. That folder needs no other, so the sandbox can show it and hide the engine. */
export function hostPath(name: string): string {
  return builtPath(`hosts/${name}`);
}
