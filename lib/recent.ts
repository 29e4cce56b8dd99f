/** A name from a repository can be as long as its file, and some of these live as long as the process. */
const LONGEST_KEPT_NAME = 500;

/**
 * Results by name that outlive a check. When it is full it starts again. An LRU cache would keep more of them, but its
 * bookkeeping costs as much as skimming a file.
 */
export class Recent<T> extends Map<string, T> {
  constructor(private readonly most: number) {
    super();
  }

  override set(name: string, value: T): this {
    if (this.size >= this.most) this.clear();
    return super.set(name, value);
  }

  /** The kept one, or else a new one, which is kept unless its name is very long. */
  obtain(name: string, compute: (name: string) => T): T {
    const known = this.get(name);
    if (known !== undefined) return known;
    const own = detached(name);
    const value = compute(own);
    if (own.length <= LONGEST_KEPT_NAME) this.set(own, value);
    return value;
  }
}

/** A copy. A string that was cut from a file keeps all of the file's text alive. */
export const detached = (text: string): string => JSON.parse(JSON.stringify(text)) as string;
