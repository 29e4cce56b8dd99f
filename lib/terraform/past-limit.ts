import { LimitError } from './limits.js';

/** The limit that ended an evaluation, completing "it was not checked because …". Any other error is thrown on. */
export function limitBehind(error: unknown): string {
  if (error instanceof LimitError) return error.message;
  // The stack is the one limit on how long a chain of locals or outputs may be.
  if (error instanceof RangeError && error.message.includes('call stack'))
    return 'its values depend on each other too deeply';
  throw error;
}
