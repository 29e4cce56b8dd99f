import { groupBy } from '../../grouping.js';
import { once } from '../../lazy.js';
import type { Revision } from '../files/revision.js';
import { Memo } from '../modules/memo.js';
import type { AtlantisConfig, PipelineProblem } from '../pipelines/atlantis.js';
import { Automation } from './automation.js';
import type { ConfiguredRoots } from './configured.js';
import { WITHOUT_VAR_FILES, type Environment } from './environment.js';
import type { Layout } from './layout.js';
import { PairedFiles } from './paired-files.js';
import { Projects } from './projects.js';
import type { VarFile } from './var-file.js';

export interface EnvironmentOptions {
  readonly configured: ConfiguredRoots;
  readonly atlantis: AtlantisConfig;
  readonly isIgnored: (path: string) => boolean;
}

/** The environments of every root of a revision: by configuration, else by `atlantis.yaml`, else by automation and pairing. */
export class Environments {
  /** What could not be followed in `atlantis.yaml`. */
  readonly problems: readonly PipelineProblem[];
  readonly automation: Automation;
  readonly #all = new Memo<readonly Environment[]>();
  /** By root, the environments that the config or Atlantis gives. */
  readonly #stated = new Map<string, () => readonly Environment[]>();
  readonly #paired: PairedFiles;
  readonly #certainlyUsed = once(
    () =>
      new Set(
        this.layout.roots.flatMap((root) => this.of(root)).flatMap(({ varFiles, doubt }) => (doubt ? [] : varFiles)),
      ),
  );

  constructor(
    revision: Revision,
    private readonly layout: Layout,
    private readonly options: EnvironmentOptions,
    /** Those of another revision, which is known to pair its var files alike. */
    alike?: Environments,
  ) {
    const { configured, atlantis } = options;
    const declared = new Map(
      layout.roots.flatMap((root) => {
        const environments = configured.environmentsOf(root);
        return environments ? [[root, environments] as const] : [];
      }),
    );
    const projects = new Map(
      [...groupBy(atlantis.projects, ({ folder }) => folder)]
        .filter(([root]) => !declared.has(root))
        .map(([root, all]) => [root, new Projects(revision, root, all)]),
    );
    this.automation = new Automation(revision, layout);
    this.problems = [
      ...atlantis.problems,
      ...layout.problems,
      ...[...projects.values()].flatMap(({ problems }) => problems),
    ];

    const claimed = new Set([
      ...[...declared.values()].flat().flatMap(({ varFiles }) => varFiles),
      ...[...projects.values()].flatMap(({ varFiles }) => [...varFiles]),
    ]);
    const open = new Set([...projects].flatMap(([root, { areOpen }]) => (areOpen ? [root] : [])));
    const mayPair = (root: string, { path }: VarFile) => {
      const own = projects.get(root);
      if (declared.has(root) || (own && !open.has(root))) return false;
      // A file that one project names may also be a layer of another, which names none.
      return !claimed.has(path) || own?.varFiles.has(path) === true;
    };
    this.#paired = alike ? alike.#paired : new PairedFiles(revision, layout, { claimed, mayPair });

    for (const [root, environments] of declared) this.#stated.set(root, () => environments);
    for (const [root, own] of projects) {
      const found = once(() => own.environments(open.has(root) ? this.#paired.environmentsOf(root) : []));
      this.#stated.set(root, found);
    }
  }

  /** The var files that pairing gives to no root. Unless a pipeline names one, it may override any default. */
  get unpaired(): readonly VarFile[] {
    return this.#paired.unpaired();
  }

  /** Whether the config or Atlantis gives a root's environments. */
  areStatedFor(root: string): boolean {
    return this.#stated.has(root);
  }

  get areAnyStated(): boolean {
    return this.#stated.size > 0;
  }

  /** It reads the pipelines, which a change without Terraform has no need of. */
  of(root: string): readonly Environment[] {
    if (this.#stated.has(root)) return this.indexed(root);
    return this.#all.get(root, () =>
      this.#finished(root, this.automation.environmentsOf(root, this.#paired.environmentsOf(root))),
    );
  }

  /** As far as the files of the index say. */
  indexed(root: string): readonly Environment[] {
    return this.#finished(root, this.#stated.get(root)?.() ?? this.#paired.environmentsOf(root));
  }

  /** Whether a change to these files can be traced to its roots only by reading the pipelines. */
  needsPipelinesFor(paths: Iterable<string>): boolean {
    return [...paths].filter((path) => this.automation.mayDependOn(path)).length > 0;
  }

  #finished(root: string, found: readonly Environment[]): readonly Environment[] {
    const { configured, isIgnored } = this.options;
    // An ignored environment is dropped only now: it still shows that the root is never applied on its defaults.
    const wanted = found.filter(({ varFiles }) => !varFiles.slice(-1).some(isIgnored));
    return configured.complete(root, found.length === 0 ? [WITHOUT_VAR_FILES] : wanted);
  }

  likeliestRootOf(unpaired: VarFile): string | undefined {
    return this.#paired.likeliestRootOf(unpaired);
  }

  isCertainlyUsed(varFile: string): boolean {
    return this.#certainlyUsed().has(varFile);
  }

  /** An unpaired var file that sets a variable of this name. */
  unpairedSetterOf(variable: string): string | undefined {
    const path = this.#paired.unpairedSetterOf(variable);
    return path === undefined || this.automation.pipelines.names(path) ? undefined : path;
  }
}
