export function shouldStop(): boolean {
  return false;
}
