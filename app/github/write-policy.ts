import type { WritePriority } from './rate-limiter.js';

/** How to send a write. Without one, a write that may have been saved is not sent again. */
export class WritePolicy {
  constructor(
    readonly priority: WritePriority,
    readonly findSaved?: () => Promise<unknown>,
  ) {}
}

/** Request options for a write that does no harm if it is carried out twice. */
export const repeatable = (priority: WritePriority) => ({ request: { policy: new WritePolicy(priority) } });

/**
 * Request options for a write that must not be carried out twice. After a doubtful answer `findSaved` looks for it,
 * and what it finds stands for the answer's data. Only if that is undefined is the write sent again.
 */
export const writtenOnce = (priority: WritePriority, findSaved: () => Promise<unknown>) => ({
  request: { policy: new WritePolicy(priority, findSaved) },
});
