import { ParseCache } from '../terraform/files/parse-cache.js';
import { indexedEntries } from '../terraform/files/relevance.js';
import type { Files, Snapshot } from '../terraform/files/snapshot.js';
import { isTooLarge } from '../terraform/files/store.js';
import { judge } from './judge.js';
import type { CheckOptions, Outcome } from './options.js';
import type { Report } from './report.js';

/** Runs one round, here or in a worker thread. */
export type Judge = (snapshot: Snapshot, options: CheckOptions) => Promise<Outcome>;

/** A remote module takes two rounds for each level of nesting: its tree, then its files. */
const MAX_ROUNDS = 48;

function judgeHere(): Judge {
  const cache = new ParseCache();
  return (snapshot, options) => judge(snapshot, options, cache);
}

/** Judges a repository, or the change from its base to its head, fetching what that turns out to need. */
export async function check(
  files: Files,
  options: CheckOptions = {},
  judgeRound: Judge = judgeHere(),
): Promise<Report> {
  const { head, base, contents } = files.snapshot;
  // Contents that are read on demand have nothing to gain from being fetched ahead.
  if (contents instanceof Map) {
    const entries = [head, base].flatMap((tree) => (tree ? indexedEntries(tree) : []));
    const missing = new Set(
      entries.filter((entry) => !isTooLarge(entry) && !contents.has(entry.id)).map(({ id }) => id),
    );
    if (missing.size > 0) await files.fetch({ contents: [...missing], modules: [] });
  }
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const outcome = await judgeRound(files.snapshot, options);
    if ('report' in outcome) return outcome.report;
    await files.fetch(outcome.needs);
  }
  throw new Error(
    `The files and modules that the check needs were still incomplete after ${MAX_ROUNDS} rounds of fetching.`,
  );
}
