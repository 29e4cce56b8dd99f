import { code } from '../../prose.js';
import { LimitError } from '../limits.js';

/** Works each named thing out once, and notices when one needs itself. */
export class Memo<T> {
  #results: Map<string, { value: T } | 'pending'> | undefined;

  isPending(name: string): boolean {
    return this.#results?.get(name) === 'pending';
  }

  get(name: string, compute: () => T): T {
    this.#results ??= new Map();
    const known = this.#results.get(name);
    if (known === 'pending') throw new LimitError(`${code(name)} depends on itself`);
    if (known) return known.value;
    this.#results.set(name, 'pending');
    try {
      const value = compute();
      this.#results.set(name, { value });
      return value;
    } catch (error) {
      this.#results.delete(name);
      throw error;
    }
  }
}
