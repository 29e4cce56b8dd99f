// What a module calls the thing that a caller named otherwise.
import { editsBetween } from '../../nearest.js';
import { knowledge } from '../file.js';

/** `sameJob` are names from other releases, other kinds of group and the providers. `advice` is for a dropped input. */
const names = knowledge<{ sameJob: string[][]; advice: Record<string, string> }>('modules/names');

const MAX_NAME_LENGTH = 100;

/** Equal for `cluster_name` and `name`, and for `enable_auto_scaling` and `auto_scaling_enabled`. */
const wordsOf = (name: string): string =>
  name
    .replace(/(^|_)cluster_/, '$1')
    .split('_')
    .map((word) => word.replace(/^enabled$/, 'enable'))
    .sort()
    .join('_');

const lettersOf = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** The known name that does the same job. */
export function equivalentOf(name: string, known: readonly string[]): string | undefined {
  const others = names().sameJob.flatMap((group) => (group.includes(name) ? group : []));
  const words = wordsOf(name);
  return others.find((other) => known.includes(other)) ?? known.find((other) => wordsOf(other) === words);
}

/** The known name that is one slip away, or two in a long name. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const letters = lettersOf(name);
  if (letters.length > MAX_NAME_LENGTH) return undefined;
  const distances = known.map((other) => editsBetween(letters, lettersOf(other)));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return least <= Math.min(2, Math.floor(letters.length / 4)) ? known[distances.indexOf(least)] : undefined;
}

export const adviceOn = (input: string): string | undefined => new Map(Object.entries(names().advice)).get(input);
