/** A worker's name has 1 to 64 printable characters. */
export function isWorkerName(text: string): boolean {
  return /^\P{C}{1,64}$/u.test(text);
}
