import { indexedEntries } from '../terraform/files/relevance.js';
import type { Files, Snapshot, Tree, TreeEntry } from '../terraform/files/snapshot.js';
import { isTooLarge } from '../terraform/files/store.js';
import type { Outcome } from './options.js';
import type { Report } from './report.js';

/** A remote module takes two rounds for each level of nesting: its tree, then its files. */
const MAX_ROUNDS = 48;

function without(tree: Tree, other: Tree): Tree {
  const rest = new Map<string, TreeEntry>();
  tree.forEach((entry, path) => {
    if (other.get(path)?.id !== entry.id) rest.set(path, entry);
  });
  return rest;
}

/** Every check reads the index, so its files need not wait for a round to ask for them. */
async function fetchIndex(files: Files): Promise<void> {
  const { head, base, contents } = files.snapshot;
  const isAtHand = (id: string) => (contents instanceof Map ? contents.has(id) : contents.get(id) !== undefined);
  // Contents that are read on demand lack at most what only the base has.
  const trees = contents instanceof Map ? [head, base] : [base && without(base, head)];
  const entries = trees.flatMap((tree) => (tree ? indexedEntries(tree) : []));
  const missing = new Set(entries.filter((entry) => !isTooLarge(entry) && !isAtHand(entry.id)).map(({ id }) => id));
  if (missing.size > 0) await files.fetch({ contents: [...missing], modules: [] });
}

/** Fetches what each round lacks until one ends in a report. A round may run here or in a worker thread. */
export async function judgeInRounds(
  files: Files,
  judgeRound: (snapshot: Snapshot) => Promise<Outcome>,
): Promise<Report> {
  await fetchIndex(files);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const outcome = await judgeRound(files.snapshot);
    if ('report' in outcome) return outcome.report;
    await files.fetch(outcome.needs);
  }
  throw new Error(
    `The files and modules that the check needs were still incomplete after ${MAX_ROUNDS} rounds of fetching.`,
  );
}
