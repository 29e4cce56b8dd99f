import { hasStatus } from './errors.js';
import type { GithubRepository } from './repository.js';

/** The lines of the head that one hunk shows, added or as context. Only these can take a comment. */
export interface Hunk {
  readonly line: number;
  readonly endLine: number;
}

export type Diff = ReadonlyMap<string, readonly Hunk[]>;

function hunksOf(patch: string): Hunk[] {
  // Not by the `m` flag, for which a lone CR or U+2028 inside a line would start a new one.
  return [...patch.matchAll(/(?:^|\n)@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@/g)]
    .map(([, start, count = '1']) => ({ line: Number(start), endLine: Number(start) + Number(count) - 1 }))
    .filter(({ line, endLine }) => line <= endLine);
}

/**
 * The hunks of these changed files, as far as GitHub gives them: it lists 3,000 files, and has no patch for a large
 * change. They serve only to place comments.
 */
export async function readDiff(
  { octokit, owner, repo }: GithubRepository,
  number: number,
  files: readonly string[],
): Promise<Diff> {
  const diff = new Map<string, Hunk[]>();
  const wanted = new Set(files);
  if (wanted.size === 0) return diff;

  const pages = octokit.paginate.iterator(octokit.rest.pulls.listFiles, {
    owner,
    repo,
    pull_number: number,
    per_page: 100,
  });
  try {
    for await (const { data } of pages) {
      for (const { filename, patch = '' } of data) if (wanted.delete(filename)) diff.set(filename, hunksOf(patch));
      if (wanted.size === 0) break;
    }
  } catch (error) {
    // The diff takes GitHub too long to make.
    if (!hasStatus(error, 422)) throw error;
  }
  return diff;
}
