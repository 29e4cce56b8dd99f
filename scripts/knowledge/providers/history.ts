// Merges one release's facts into a resource's file, which keeps only the releases at which something changed.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { format, resolveConfig } from 'prettier';
import type { ProviderHistory } from '../../../lib/knowledge/providers/facts.js';

export const byRelease = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

export function merged<Facts>(
  history: ProviderHistory<Facts>,
  release: string,
  found: ReadonlyMap<string, Facts>,
): ProviderHistory<Facts> {
  const releases = [...new Set([...history.releases, release])].sort(byRelease);
  const stepsOf = (path: string) => {
    const steps: Record<string, Facts | null> = {};
    let [recorded, last]: (Facts | null)[] = [null, null];
    for (const one of releases) {
      const step = history.paths[path]?.[one];
      if (step !== undefined) recorded = step;
      const facts = (one === release ? found.get(path) : recorded) ?? null;
      if (JSON.stringify(facts) !== JSON.stringify(last)) steps[one] = last = facts;
    }
    return steps;
  };
  const paths = [...new Set([...Object.keys(history.paths), ...found.keys()])].sort();
  const entries = paths.map((path) => [path, stepsOf(path)] as const);
  return { releases, paths: Object.fromEntries(entries.filter(([, steps]) => Object.keys(steps).length > 0)) };
}

/** Returns whether the file differs from what it was. With `isDry`, it is not written. */
export async function record<Facts>(
  file: string,
  { source, release, isDry }: { source: string; release: string; isDry: boolean },
  found: ReadonlyMap<string, Facts>,
): Promise<boolean> {
  const old = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  const history = old ? (JSON.parse(old) as { facts: ProviderHistory<Facts> }).facts : { releases: [], paths: {} };
  const facts = merged(history, release, found);
  const envelope = { sources: [source], release: facts.releases.at(-1), generatedBy: 'npm run knowledge:providers' };
  const text = await format(JSON.stringify({ ...envelope, facts }), { ...(await resolveConfig(file)), filepath: file });
  if (!isDry) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return text !== old;
}
