import type * as Levenshtein from 'fastest-levenshtein';
import { lazyPackage } from './lazy.js';
import { code } from './prose.js';

const levenshtein = lazyPackage<typeof Levenshtein>('fastest-levenshtein');

export const editsBetween = (one: string, other: string): number => levenshtein().distance(one, other);

const MAX_WORD_LENGTH = 100;

/** Case and the choice between `-`, `_` and nothing are no difference. */
const skeleton = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');

/** The known word that `word` is probably a slip for, or a part of. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const written = skeleton(word);
  if (written === '' || written.length > MAX_WORD_LENGTH) return undefined;
  const ranked = known
    .map((candidate) => ({ candidate, distance: editsBetween(written, skeleton(candidate)) }))
    .sort((a, b) => a.distance - b.distance);
  const slip = ranked.find(({ distance }) => distance <= Math.max(2, written.length / 4) && distance < written.length);
  const whole = ranked.find(({ candidate }) => written.length >= 3 && skeleton(candidate).includes(written));
  const distant = ranked.find(({ distance }) => distance <= written.length / 2);
  return (slip ?? whole ?? distant)?.candidate;
}

/** The known word that is at most one letter away. Near enough to take `word` for a mistake, not for something new. */
export function slipFor(word: string, known: readonly string[]): string | undefined {
  const near = nearest(word, known);
  const withoutDigits = (text: string) => text.replace(/\d/g, '');
  if (near === undefined || withoutDigits(near) === withoutDigits(word)) return undefined;
  return editsBetween(skeleton(word), skeleton(near)) <= 1 ? near : undefined;
}

/** A sentence that offers the nearest word, if one is near. */
export function didYouMean(word: string, known: readonly string[]): string | undefined {
  const suggestion = nearest(word, known);
  return suggestion === undefined ? undefined : `Did you mean ${code(suggestion)}?`;
}
