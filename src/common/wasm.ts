import { decodeBase64 } from "./base64.js";

/** Returns a function that compiles an embedded kernel on first use and shares it afterwards. */
export function lazyModule(base64: string): () => WebAssembly.Module {
  let module: WebAssembly.Module | undefined;
  return () => (module ??= new WebAssembly.Module(decodeBase64(base64)));
}
