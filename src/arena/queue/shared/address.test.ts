import { expect, it } from "vitest";
import { parseAddress } from "./address.js";

it.each([
  ["redis://lab", "redis://lab:6379", { host: "lab", port: 6379, db: 0, password: undefined, tls: undefined }],
  [" REDIS://:p%2Fw@lab:7000/2 ", "redis://lab:7000/2", { port: 7000, db: 2, username: undefined, password: "p/w" }],
  ["redis://secret@lab/", "redis://lab:6379", { username: undefined, password: "secret" }],
  ["valkeys://u:p@w@lab", "valkeys://lab:6379", { username: "u", password: "p@w", tls: { servername: "lab" } }],
  ["rediss://[::1]:1", "rediss://[::1]:1", { host: "::1", tls: { servername: undefined } }],
])("reads %s", (url, shown, options) => {
  expect(parseAddress(url)).toMatchObject({ shown, options });
});

it.each([
  "lab:6379",
  "http://:secret@lab",
  "redis://:secret/1@lab",
  "redis://:secret%@lab",
  "redis://lab?password=secret",
  "redis://lab:99999",
  "",
])("refuses %j without repeating it", (url) => {
  expect(() => parseAddress(url)).toThrow(/^a queue's URL is (?!.*secret)/);
});
