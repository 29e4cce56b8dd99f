/** Far above real use; docs/limits.md explains each. Past one, the root is listed as not checked. */
export const LIMITS = {
  fileBytes: 4 * 1024 * 1024,
  /** Instances of one block, and of all blocks of one root in one environment. */
  instances: 10_000,
  moduleDepth: 16,
  /** Evaluation steps for one root in one environment. */
  steps: 2_000_000,
  /** For one root in all its environments together. Past either, no further environment is begun. */
  rootInstances: 15_000,
  rootSteps: 20_000_000,
  /** Characters in a string. */
  stringLength: 4 * 1024 * 1024,
  /** Values in a collection, nested ones included. */
  collectionSize: 200_000,
  /** Collections inside one another. */
  valueDepth: 200,
  /** Digits before or after a number's point. */
  numberDigits: 1_000,
  /** Characters in a regular expression. */
  patternLength: 10_000,
} as const;

/** Ends the evaluation of a root. Unlike an error in an expression, `try` and `can` do not catch it. */
export class LimitError extends Error {
  override readonly name = 'LimitError';
}

/** Counts the work done for one root in one environment, so that no clock is needed to stop it. */
export class Budget {
  #steps = 0;

  get spent(): number {
    return this.#steps;
  }

  spend(steps = 1): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.steps) throw new LimitError(`evaluating it takes more than ${LIMITS.steps} steps`);
  }
}

export function checkInstances(count: number): void {
  if (count > LIMITS.instances) throw new LimitError(`it has more than ${LIMITS.instances} instances`);
}

export function checkStringLength(length: number): void {
  if (length > LIMITS.stringLength) throw new LimitError(`a string is longer than ${LIMITS.stringLength} characters`);
}

export function checkCollectionSize(size: number): void {
  if (size > LIMITS.collectionSize)
    throw new LimitError(`a collection holds more than ${LIMITS.collectionSize} values`);
}

export function checkValueDepth(depth: number): void {
  if (depth > LIMITS.valueDepth) throw new LimitError(`a value is nested more than ${LIMITS.valueDepth} levels deep`);
}

export function checkNumberDigits(digits: number): void {
  if (digits > LIMITS.numberDigits) throw new LimitError(`a number has more than ${LIMITS.numberDigits} digits`);
}
