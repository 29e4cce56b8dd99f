import { mayHaveSubjects, readSite } from '../../catalogue/site.js';
import { Source, type Span } from '../../hcl/source.js';
import { once, oncePer, withGetters } from '../../lazy.js';
import type { Site } from '../../model/model.js';
import type { Deployment } from '../../terraform/deployment.js';
import type { Unreadable } from '../../terraform/files/outline.js';
import { fileNameOf } from '../../terraform/files/paths.js';
import { RootCost } from '../../terraform/modules/evaluation.js';
import { summaryOf } from '../../terraform/modules/summary.js';
import { limitBehind } from '../../terraform/past-limit.js';
import { nameOfEnvironment, shortNameOf, type Environment } from '../../terraform/roots/environment.js';
import type { Repository } from '../../terraform/roots/repository.js';
import type { Root } from '../../terraform/roots/root.js';
import { SECRET_WORDS, type Secrets } from '../findings/excerpt.js';
import { withBeside } from '../yaml/beside.js';
import { mayBeApplied } from './applied.js';
import { hasRootBeside } from './other-roots.js';
import type { PoolLocation } from './pools.js';

const MAX_SITES = 200;

/** Every root that may have live pools, in each environment. Nothing past a limit. */
const sitesOf = oncePer((repository: Repository): Site[] | undefined => {
  const sites: Site[] = [];
  try {
    for (const folder of repository.layout.roots.filter((root) => !repository.isIgnored(root))) {
      const reader = new RootReader(repository, folder);
      for (const environment of reader.mayHaveSubjects && reader.mayBeApplied ? reader.root.environments : [])
        if (sites.push(reader.site(environment)) > MAX_SITES) return undefined;
    }
  } catch (error) {
    limitBehind(error);
    return undefined;
  }
  return sites;
});

/** Reads one root, as the base or the head has it, in any of its environments. */
export class RootReader {
  readonly root: Root;
  /** False when its outlines show nothing for the rules, so that it need not be evaluated. */
  readonly mayHaveSubjects: boolean;
  /** False for a folder that this revision only calls as a module. */
  readonly isRoot: boolean;
  /** False for a module or template that nothing calls: it is judged, but has no live pools. */
  readonly mayBeApplied: boolean;
  readonly #cost = new RootCost();

  constructor(
    private readonly repository: Repository,
    folder: string,
    private readonly supposedVersion?: string,
  ) {
    this.root = repository.root(folder);
    this.mayHaveSubjects = mayHaveSubjects(this.root);
    this.isRoot = repository.layout.isRoot(folder);
    this.mayBeApplied = mayBeApplied(repository, folder);
  }

  /** The start of its main file. */
  readonly start = once((): Span => {
    const { revision, folder, unit } = this.root;
    const files = revision.filesIn(folder, 'configuration');
    const path = unit?.path ?? files.find((file) => fileNameOf(file) === 'main.tf') ?? files[0] ?? folder;
    const file = revision.parse(path);
    return { source: 'source' in file ? file.source : new Source(path, ''), start: 0, end: 0 };
  });

  /** The files of the repository that it needs in an environment and that could not be read, each with the reason. */
  failures({ varFiles }: Environment): (Unreadable & { path: string })[] {
    return [...this.#ownFailures(), ...this.#failuresAmong(varFiles)];
  }

  readonly #ownFailures = once(() => {
    const { revision, tree, folder, autoLoaded } = this.root;
    const modules = tree.folders.flatMap((module) => (module.revision === revision ? summaryOf(module).failures : []));
    return this.#failuresAmong([
      ...modules,
      ...revision.filesIn(folder, 'lock'),
      ...revision.filesIn(folder, 'terragrunt'),
      ...autoLoaded(),
    ]);
  });

  #failuresAmong(paths: readonly string[]) {
    return paths.flatMap((path) => {
      const { failure } = this.root.revision.outline(path);
      return failure ? [{ ...failure, path }] : [];
    });
  }

  /** Its own, and those of the modules under it. */
  readonly secrets = once((): Secrets => {
    const { tree } = this.root;
    const outlines = tree.folders.flatMap(({ revision, folder }) => revision.outlinesIn(folder));
    const sensitive = outlines.flatMap(({ variables }) => variables).filter(({ isSensitive }) => isSensitive);
    // On need, since it reads every file of the root again.
    const areAbout = () => sensitive.length > 0 || tree.mentions(SECRET_WORDS);
    return withGetters({ names: new Set(sensitive.map(({ name }) => name)) }, { areAbout });
  });

  site(environment: Environment, base?: Site): Site {
    return this.siteOf(environment, this.root.deploy(environment), base);
  }

  siteOf(environment: Environment, deployment: Deployment, base?: Site): Site {
    const hasOtherRoot: Site['hasOtherRoot'] = (passes) => hasRootBeside(this.repository, this.root.folder, passes);
    this.#cost.add(deployment.root.evaluation);
    const { environment: name, root } = this.locationOf(environment);
    const site = readSite(deployment, { environment: { name, root }, base, hasOtherRoot }, this.supposedVersion);
    return withBeside(site, this.repository, () => sitesOf(this.repository));
  }

  /** The limit that the sites so far have passed together, so that no more are to be read. */
  exceededLimit(): string | undefined {
    return this.#cost.exceededLimit();
  }

  locationOf(environment: Environment): PoolLocation {
    const root = this.root.folder;
    return { root, varFile: nameOfEnvironment(environment) ?? null, environment: shortNameOf(environment, root) };
  }
}
