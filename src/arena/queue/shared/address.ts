/** A queue's URL may hold a password, so no message repeats it. */
import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";
import { InputError } from "../../../common/errors.js";

export interface Address {
  /** The URL without its user and password. */
  shown: string;
  options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

const USES_TLS: Record<string, boolean> = { "redis:": false, "rediss:": true, "valkey:": false, "valkeys:": true };
const FORM = "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS";
const ESCAPES = "In a password, write / ? # % as %2F %3F %23 %25";

export function parseAddress(text: string): Address {
  const invalidUrl = new InputError(`a queue's URL is ${FORM}. ${ESCAPES}`);
  const url = URL.parse(text.trim());
  if (!url || !(url.protocol in USES_TLS) || url.hostname === "") throw invalidUrl;
  if (!/^\/?\d{0,4}$/.test(url.pathname + url.search + url.hash)) throw invalidUrl;
  let username, password;
  try {
    [username, password] = [url.username, url.password].map((part) => decodeURIComponent(part) || undefined);
  } catch {
    throw invalidUrl;
  }
  // redis-cli reads a lone word before the @ as the password.
  if (password === undefined) {
    password = username;
    username = undefined;
  }

  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port || 6379);
  const db = Number(url.pathname.slice(1));
  const tls = USES_TLS[url.protocol] ? { servername: isIP(host) ? undefined : host } : undefined;
  const shown = `${url.protocol}//${url.hostname}:${port}${db === 0 ? "" : `/${db}`}`;
  return { shown, options: { host, port, db, username, password, tls } };
}
