/** The latest `rename`'s table: how far each level moves. A collection drops it, unless that operation is running. */
export class Renaming {
  /** Room for one word a level. */
  static base: usize = 0;
  /** The table covers `levels` levels from `first` on. No other level moves. */
  static first: u32 = 0;
  static levels: u32 = 0;
  /** Tells this table from others in the cache. Zero if there is no table. */
  static id: u32 = 0;
  static isRunning: bool = false;

  @inline static target(level: u32): u32 {
    return level < Renaming.first ? level : level + load<u32>(Renaming.entry(level));
  }

  @inline static entry(level: u32): usize {
    return Renaming.base + ((level - Renaming.first) << 2);
  }
}
