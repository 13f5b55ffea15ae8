export interface Level {
  name: string;
  search: { depth: number } | { seconds: number };
  /** It picks at random among the moves within this many stones of the best. */
  tolerance: number;
}

/** Links name a level by its place here. */
export const LEVELS: readonly Level[] = [
  { name: "Beginner", search: { depth: 1 }, tolerance: 8 },
  { name: "Casual", search: { depth: 1 }, tolerance: 3 },
  { name: "Club player", search: { depth: 3 }, tolerance: 1 },
  { name: "Strong", search: { seconds: 0.1 }, tolerance: 0 },
  { name: "Full strength", search: { seconds: 2 }, tolerance: 0 },
];
