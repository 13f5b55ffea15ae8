const bytes = new Uint8Array(1 << 21);
const ints = new Int32Array(1 << 19);

export const Cells = {
  byte: (base: number, index: number): number => bytes[base + index],
  setByte: (base: number, index: number, value: number): void => void (bytes[base + index] = value),
  int: (base: number, index: number): number => ints[(base >> 2) + index],
  setInt: (base: number, index: number, value: number): void => void (ints[(base >> 2) + index] = value),
};

export function clearCells(): void {
  ints.fill(0);
}
