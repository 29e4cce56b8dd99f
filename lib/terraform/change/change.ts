import { indexBy } from '../../grouping.js';
import { once } from '../../lazy.js';
import { folderOf } from '../files/paths.js';
import { nameOfEnvironment, signatureOf, type Environment } from '../roots/environment.js';
import { isSharedName, stemOf } from '../roots/names.js';
import type { Repository } from '../roots/repository.js';
import { affectedRoots } from './affected.js';
import type { Difference } from './difference.js';

/** The var files in the folder of the one that names the environment, but for those that others may share. */
function ownParts({ varFiles }: Environment): string[] {
  const folder = folderOf(varFiles.at(-1) ?? '');
  return varFiles.filter((path) => folderOf(path) === folder && !isSharedName(stemOf(path)));
}

/** Two that are in different workspaces have different states, whatever var file they share. */
export const inOtherWorkspaces = (a: Environment, b: Environment): boolean =>
  a.workspace !== undefined && b.workspace !== undefined && a.workspace !== b.workspace;

/** The base and the head, and what their indexes say of the change. */
export class Change {
  constructor(
    readonly base: Repository,
    readonly head: Repository,
    readonly difference: Difference,
  ) {}

  /** Whether both sides are known to have the same roots, and to pair the same var files with each. */
  get keepsIndex(): boolean {
    return this.base.layout === this.head.layout;
  }

  /** The roots of the head that read a changed file on either side, or whose environments are other ones now. */
  readonly affectedRoots = once((): string[] => {
    const { paths } = this.difference;
    const now = affectedRoots(this.head, paths);
    const needsPipelines =
      [this.head, this.base].filter(({ environments }) => environments.needsPipelinesFor(paths)).length > 0;
    // A root of the base can then read other files than the head's only through one that has changed itself.
    if (!needsPipelines && this.keepsIndex) return this.head.layout.roots.filter((root) => now.has(root));

    const before = affectedRoots(this.base, paths);
    const stacks = ({ environments }: Repository, root: string) =>
      (needsPipelines ? environments.of(root) : environments.indexed(root)).map(signatureOf).join();
    return this.head.layout.roots.filter(
      (root) =>
        now.has(root) ||
        before.has(root) ||
        !this.base.layout.isRoot(root) ||
        stacks(this.base, root) !== stacks(this.head, root),
    );
  });

  /** Of a root that stays in its folder, the base's environment for each that kept its workspace, name or var file. */
  formerEnvironments(now: readonly Environment[], before: readonly Environment[]): Map<Environment, Environment> {
    const left = new Set(before);
    const pairs = new Map<Environment, Environment>();
    const matchBy = (keysOf: (environment: Environment) => readonly string[]) => {
      const candidates = indexBy(left, keysOf);
      for (const environment of now.filter((one) => !pairs.has(one))) {
        const former = keysOf(environment)
          .flatMap((key) => candidates.get(key) ?? [])
          .find((one) => left.has(one) && !inOtherWorkspaces(one, environment));
        if (former && left.delete(former)) pairs.set(environment, former);
      }
    };
    matchBy((one) => [JSON.stringify([one.workspace, one.statedName, nameOfEnvironment(one)])]);
    matchBy(({ workspace, statedName }) => (statedName ? [JSON.stringify([workspace, statedName])] : []));
    matchBy(({ workspace = 'default' }) => (workspace === 'default' ? [] : [workspace]));
    matchBy((one) => [nameOfEnvironment(one) ?? signatureOf(one)]);
    // Of several without a var file, one that comes is no renamed one that goes.
    if (now.length === 1 && before.length === 1) matchBy(({ varFiles }) => (varFiles.length > 0 ? [] : ['']));
    // Of an environment in parts, another part may have come to name it.
    matchBy(ownParts);
    return pairs;
  }
}
