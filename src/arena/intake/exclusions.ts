import picomatch from "picomatch";

/** The globs of `exclude`. One matches at any depth, and a match on a folder covers all that is in it. */
export class Exclusions {
  readonly #matchers: { glob: string; matches: (path: string) => boolean; used: boolean }[];

  constructor(globs: readonly string[]) {
    this.#matchers = globs.map((glob) => {
      const anywhere = `**/${glob.replace(/^\.?\/+|\/+$/g, "").normalize()}`;
      return { glob, matches: picomatch([anywhere, `${anywhere}/**`], { dot: true, nocase: true }), used: false };
    });
  }

  /** The reason to skip a file that has any of these paths. */
  reasonFor(...paths: string[]): string | undefined {
    const matching = this.#matchers.filter(({ matches }) => paths.some((path) => matches(path.normalize())));
    for (const matcher of matching) matcher.used = true;
    return matching.length > 0 ? `excluded by ${matching[0].glob}` : undefined;
  }

  get unused(): string[] {
    return this.#matchers.filter(({ used }) => !used).map(({ glob }) => glob);
  }
}
