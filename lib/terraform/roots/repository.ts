import type Picomatch from 'picomatch';
import { lazyPackage } from '../../lazy.js';
import { foldersUp } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { Memo } from '../modules/memo.js';
import type { ResolverOptions } from '../modules/resolver.js';
import { readAtlantisConfig } from '../pipelines/atlantis.js';
import { ConfiguredRoots, type ConfiguredRoot, type ForcedValues } from './configured.js';
import { withDistinctNames, type Environment } from './environment.js';
import { Environments } from './environments.js';
import { isUnderModules, Layout } from './layout.js';
import { Root } from './root.js';
import { withWorkspaces } from './workspaces.js';

const picomatch = lazyPackage<typeof Picomatch>('picomatch');

export interface RepositoryOptions extends ResolverOptions {
  readonly ignore: readonly string[];
  readonly roots: readonly ConfiguredRoot[];
  readonly forced?: ForcedValues | undefined;
}

/** The index of one revision: its roots and their environments. */
export class Repository {
  readonly layout: Layout;
  readonly environments: Environments;
  readonly isIgnored: (path: string) => boolean;
  readonly #judged = new Memo<readonly Environment[]>();

  constructor(
    readonly revision: Revision,
    private readonly options: RepositoryOptions,
    /** The index of another revision, which is known to have the same roots and var files. */
    alike?: Repository,
  ) {
    const { ignore, roots, forced } = options;
    const matches = ignore.length > 0 ? picomatch()([...ignore], { dot: true }) : undefined;
    this.isIgnored = (path) =>
      matches !== undefined && [...foldersUp(path)].some((above) => above !== '.' && matches(above));
    const atlantis = readAtlantisConfig(revision);
    const configured = new ConfiguredRoots(revision, roots, forced);
    // A pattern, or a generated list, may well take in folders that are only ever called.
    const planned = atlantis.projects.filter(({ folder, isFromGlob }) => !isFromGlob && !isUnderModules(folder));
    const declared = [...roots.map(({ path }) => path), ...planned.map(({ folder }) => folder)];
    this.layout = alike?.layout ?? new Layout(revision, declared, (unit) => configured.sharedProcessVariables(unit));
    this.environments = new Environments(
      revision,
      this.layout,
      { configured, atlantis, isIgnored: this.isIgnored },
      alike?.environments,
    );
  }

  root(folder: string): Root {
    const root: Root = new Root(this.revision, folder, this.layout, this.environments, this.options, () =>
      this.environmentsToJudge(folder, root),
    );
    return root;
  }

  /** A root's environments, each in its workspace. Finding those may take an evaluation, so ask only to judge it. */
  environmentsToJudge(folder: string, atHand?: Root): readonly Environment[] {
    return this.#judged.get(folder, () =>
      withDistinctNames(withWorkspaces(atHand ?? this.root(folder), this.environments.of(folder)), folder),
    );
  }
}
