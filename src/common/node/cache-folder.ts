import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

export function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "abax");
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "abax", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "abax");
}
