import type { Value } from '../values/value.js';

/** An error that Terraform would report, and that `try` and `can` catch. Its message never holds a value. */
export class EvaluationError extends Error {
  override readonly name = 'EvaluationError';

  constructor(
    problem: string,
    /** The values that caused it, and so had a part in choosing the fallback of `try`. */
    readonly culprits: readonly Value[],
  ) {
    super(problem);
  }
}

/** Makes an error that is only a signal. Capturing a stack would be most of what `try` costs. */
export function withoutStack<E extends Error>(create: () => E): E {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const error = create();
  Error.stackTraceLimit = stackTraceLimit;
  return error;
}

export function fail(problem: string, culprits: readonly Value[] = []): never {
  throw withoutStack(() => new EvaluationError(problem, culprits));
}
