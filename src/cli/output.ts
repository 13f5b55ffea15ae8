/** Prints a command's result: `data` under `--json`, otherwise the text for people. A bigint becomes a decimal string. */
export function printResult(options: { json?: boolean }, data: object, text: () => string): void {
  const bigintAsString = (_key: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);
  console.log(options.json ? JSON.stringify(data, bigintAsString) : text());
}

export function warn(message: string): void {
  console.error(`warning: ${message}`);
}

/** A message may repeat what was typed, and a URL typed in the wrong place must not put its password in a log. */
export function withoutPasswords(message: string): string {
  const credentials = process.argv.flatMap((argument) => /:\/\/.*@/s.exec(argument)?.[0] ?? []);
  return credentials.reduce((text, secret) => text.replaceAll(secret, "://***@"), message);
}
