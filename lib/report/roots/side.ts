import { platformsOf, readSite } from '../../catalogue/site.js';
import { Source, type Span } from '../../hcl/source.js';
import { once } from '../../lazy.js';
import type { Site } from '../../pools/model.js';
import type { Environment } from '../../terraform/roots/environment.js';
import type { Repository } from '../../terraform/roots/repository.js';
import type { Root } from '../../terraform/roots/root.js';
import { rootsBeside } from './other-roots.js';

/** A root as the base or the head has it. */
export class Side {
  readonly root: Root;
  readonly platforms;

  constructor(
    private readonly repository: Repository,
    folder: string,
  ) {
    this.root = repository.root(folder);
    this.platforms = platformsOf(this.root);
  }

  /** The start of its main file. */
  get start(): Span {
    const { revision, folder, unit } = this.root;
    const files = revision.filesIn(folder, 'configuration');
    const path = unit?.path ?? files.find((file) => /(^|\/)main\.tf$/.test(file)) ?? files[0] ?? folder;
    const source = revision.source(path);
    return { source: source instanceof Source ? source : new Source(path, ''), start: 0, end: 0 };
  }

  /** The files of the repository that it reads in an environment, but for those that `file` and its like do. */
  filesRead({ varFiles }: Environment): string[] {
    const { revision, reach, folder, autoLoaded } = this.root;
    const folders = reach.folders.filter((module) => module.revision === revision);
    const own = folders.flatMap((module) => revision.filesIn(module.folder, 'configuration'));
    return [
      ...own,
      ...revision.filesIn(folder, 'lock'),
      ...revision.filesIn(folder, 'terragrunt'),
      ...autoLoaded,
      ...varFiles,
    ];
  }

  /** The variables that it or a module under it marks as sensitive. */
  readonly sensitiveNames = once(() => {
    const outlines = this.root.reach.folders.flatMap(({ revision, folder }) => revision.outlinesIn(folder));
    return new Set(
      outlines
        .flatMap(({ variables }) => variables)
        .filter(({ isSensitive }) => isSensitive)
        .map(({ name }) => name),
    );
  });

  site(environment: Environment, base?: Site): Site {
    const otherRoots = () => rootsBeside(this.repository, this.root.folder);
    return readSite(this.root.deploy(environment), this.platforms, base, otherRoots);
  }
}
