import { Budget, LIMITS, LimitError } from '../limits.js';
import type { ModuleFolder } from './summary.js';
import type { ModuleTree } from './tree.js';

/** What all module instances of one root in one environment share. */
export class Evaluation {
  readonly budget = new Budget();
  #instances = 0;

  constructor(
    readonly tree: ModuleTree,
    /** Where Terraform runs, which relative paths start from. */
    readonly workingFolder: ModuleFolder,
  ) {}

  countInstances(count: number): void {
    this.#instances += count;
    if (this.#instances > LIMITS.instances) throw new LimitError(`it has more than ${LIMITS.instances} instances`);
  }
}
