import { instance } from "@viz-js/viz";
import { type Bdd, toDot } from "../bdd/index.js";

export async function diagramSvg(f: Bdd): Promise<string> {
  const dot = toDot(f);
  return (await instance()).renderString(dot, { format: "svg" });
}
