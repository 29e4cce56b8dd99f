// The history of a checkout that may be shallow. What a question needs is fetched, and little more.
import { code } from '../../lib/engine.js';
import { gitFailure, type Git, type GitOutput } from '../cli/files/git.js';
import { Failure } from '../cli/result.js';

const FETCHED = 'refs/poolguard/base';
/** How many commits more to ask for in each round, before asking for all. */
const ROUNDS = [1, 50, 1000];
const FETCH_MS = 10 * 60_000;

export class HistoryNotFetched extends Failure {}

export class History {
  constructor(private readonly git: Git) {}

  /** From the commit's own text, since git hides the parents of a shallow commit. */
  async head(): Promise<{ commit: string; parents: string[] }> {
    const commit = await this.#text('rev-parse', '--verify', 'HEAD');
    const [header = ''] = (await this.#text('cat-file', 'commit', commit)).split('\n\n');
    return { commit, parents: [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent = '']) => parent) };
  }

  /** The merge base of HEAD and a commit, tag or branch of `origin`. None if they have nothing in common. */
  async mergeBaseWith(ref: string): Promise<string | undefined> {
    // A branch is always fetched: a runner that keeps its workspace may have an old copy.
    const isCommit = /^([\da-f]{40,64}|HEAD([~^].*)?)$/.test(ref);
    const known = isCommit ? await this.#certainMergeBase(ref) : undefined;
    if (known) return known;

    const refspec = `+${ref.replace(/^origin\//, 'refs/heads/')}:${FETCHED}`;
    if (await this.#isShallow()) {
      const { commit } = await this.head();
      // A smaller depth would take history away from the steps that follow.
      const depth = Number(await this.#text('rev-list', '--count', 'HEAD'));
      for (const more of ROUNDS) {
        // This fails too where HEAD was made on the runner, which the last round does not mind.
        if ((await this.#fetch([`--depth=${depth + more}`], refspec, commit)).status !== 0) break;
        const found = await this.#certainMergeBase(FETCHED);
        if (found) return found;
      }
    }
    const fetched = await this.#fetch((await this.#isShallow()) ? ['--unshallow'] : [], refspec);
    if (fetched.status === 0) return this.#certainMergeBase(FETCHED);

    // What the checkout has serves where the server cannot be asked, and for a name that only it knows.
    const local = await this.#certainMergeBase(ref.replace(/^refs\/heads\//, 'refs/remotes/origin/'));
    if (local) return local;
    throw new HistoryNotFetched(
      `Cannot fetch the base ${code(ref)}: ${gitFailure(fetched).message}`,
      'See that it exists and that the job has `contents: read`, or check out with `fetch-depth: 0`.',
    );
  }

  /** Where history is cut off on the way to a common commit, a newer one may lie behind the cut. */
  async #certainMergeBase(ref: string): Promise<string | undefined> {
    const found = await this.git.attempt(['merge-base', '--end-of-options', 'HEAD', ref]);
    if (found.status !== 0) return undefined;
    const base = found.stdout.toString().trim();
    const other = await this.#text('rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`);
    if (base === other || !(await this.#isShallow())) return base;
    return (await this.#text('rev-list', '--max-parents=0', 'HEAD', other, `^${base}`, '--')) ? undefined : base;
  }

  #fetch(options: readonly string[], ...wanted: string[]): Promise<GitOutput> {
    const fetch = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
    return this.git.attempt([...fetch, ...options, '--', 'origin', ...wanted], '', AbortSignal.timeout(FETCH_MS));
  }

  async #isShallow(): Promise<boolean> {
    return (await this.#text('rev-parse', '--is-shallow-repository')) === 'true';
  }

  async #text(...args: string[]): Promise<string> {
    return (await this.git.run(args)).stdout.toString().trim();
  }
}
