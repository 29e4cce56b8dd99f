import { createHash } from 'node:crypto';

/** Short, and safe in any marker. */
export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 12);
