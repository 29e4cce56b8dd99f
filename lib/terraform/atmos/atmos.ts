// The environments that Atmos stacks give to the roots which they call components.
import { groupBy } from '../../grouping.js';
import { Source } from '../../hcl/source.js';
import { once } from '../../lazy.js';
import { code } from '../../prose.js';
import { unseen } from '../assignments.js';
import { globMatcher } from '../files/glob.js';
import { folderOf, follow, isUnder } from '../files/paths.js';
import { isSkipped } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import { Budget } from '../limits.js';
import { limitBehind } from '../past-limit.js';
import type { PipelineProblem } from '../pipelines/atlantis.js';
import { environmentWith, type Environment } from '../roots/environment.js';
import { namesPools } from '../roots/names.js';
import { isMapping, type Value } from '../values/value.js';
import { componentsOf, stackNameOf } from './components.js';
import { MANIFEST_ENDING, Manifests } from './manifests.js';
import { at, itemsIn, readManifest, textIn } from './values.js';

const CONFIG = /(^|\/)\.?atmos\.ya?ml$/;
/** Where a toolbox image keeps the config for the repository around it. */
const IN_IMAGE = /(^|\/)rootfs\/usr\/local\/etc\/atmos$/;

interface Found {
  readonly deployed: { readonly root: string; readonly environment: Environment }[];
  readonly problems: PipelineProblem[];
}

/** One `atmos.yaml` with its stacks. */
class Project {
  readonly #stacks: string;
  readonly #components: string;

  constructor(
    private readonly revision: Revision,
    path: string,
    private readonly config: Value,
  ) {
    const from = (folder: string, written: Value | undefined, fallback: string) =>
      follow(folder, textIn(written) ?? fallback) ?? folder;
    const base = from(folderOf(path).replace(IN_IMAGE, '') || '.', at(config, 'base_path'), '.');
    this.#stacks = from(base, at(config, 'stacks', 'base_path'), 'stacks');
    this.#components = from(base, at(config, 'components', 'terraform', 'base_path'), 'components/terraform');
  }

  isManifest(path: string): boolean {
    return isUnder(path, this.#stacks) && MANIFEST_ENDING.test(path);
  }

  readInto(found: Found): void {
    const { revision, config } = this;
    const paths = revision.filesUnder(this.#stacks).filter((path) => this.isManifest(path));
    // Asking for all at once saves a round of fetching for each level of imports.
    for (const path of paths) revision.content(path);
    const replacesLists = (textIn(at(config, 'settings', 'list_merge_strategy')) ?? 'replace') === 'replace';
    const manifests = new Manifests(revision, this.#stacks, new Set(paths), replacesLists);
    const matcher = (key: string) => {
      const all = itemsIn(at(config, 'stacks', key)).map((glob) =>
        globMatcher(follow(this.#stacks, textIn(glob) ?? '') ?? ''),
      );
      return (path: string) => all.some((matches) => matches(path) || matches(path.replace(MANIFEST_ENDING, '')));
    };
    const [isIncluded, isExcluded] = [matcher('included_paths'), matcher('excluded_paths')];
    for (const path of paths.filter((one) => isIncluded(one) && !isExcluded(one))) {
      try {
        this.#readStack(path, manifests, replacesLists, found);
      } catch (error) {
        found.problems.push({
          file: path,
          line: 1,
          reason: `This stack was not checked, because ${limitBehind(error)}.`,
        });
      }
    }
  }

  #readStack(path: string, manifests: Manifests, replacesLists: boolean, found: Found): void {
    const { revision, config } = this;
    const { content, paths, unread } = manifests.at(path);
    const [missing] = [...unread].map(code);
    if (missing) {
      const reason = `This stack needs ${missing}, which is not plain YAML in the repository. What that sets is not checked.`;
      found.problems.push({ file: path, line: 1, reason });
    }
    const id = [...paths].map((one) => revision.tree.get(one)?.id).join();
    const enabled = at(config, 'components', 'terraform', 'workspaces_enabled');
    for (const component of componentsOf(content, { budget: new Budget(), replacesLists })) {
      const { name, folder, vars, hasOwnWorkspace } = component;
      const stack = textIn(at(content, 'name')) ?? stackNameOf(config, component);
      const suffix = name === folder ? '' : `-${name.replaceAll('/', '-')}`;
      const title = (stack ?? path.slice(this.#stacks.length + 1).replace(MANIFEST_ENDING, '')) + suffix;
      const hasWorkspace = stack !== undefined && !hasOwnWorkspace && !(enabled?.kind === 'bool' && !enabled.value);
      const given = isMapping(vars) ? ({ kind: 'values', id, values: vars.entries } as const) : unseen(code(path));
      const environment = environmentWith(missing ? [given, unseen(missing)] : [given], {
        name: title,
        statedName: title,
        workspace: hasWorkspace ? title : undefined,
        isComplete: true,
      });
      const root = follow(this.#components, folder) ?? '';
      found.deployed.push({ root, environment });
      if (namesPools(folder) && revision.filesIn(root, 'configuration').length === 0) {
        const reason = `The component ${code(name)} was not checked, because there is no Terraform in ${code(root)}. Commit what ${code('atmos vendor pull')} puts there.`;
        found.problems.push({ file: path, line: 1, reason, root });
      }
    }
  }
}

/** Nothing is read until it is asked for. */
export class Atmos {
  constructor(private readonly revision: Revision) {}

  /** Whether a changed file may say something of a root. It reads `atmos.yaml` alone, and that only for a YAML file. */
  mayDependOn(path: string): boolean {
    return (
      CONFIG.test(path) || (MANIFEST_ENDING.test(path) && this.#projects().valid.some((one) => one.isManifest(path)))
    );
  }

  /** Nothing for a root that no stack deploys. */
  environmentsOf(root: string): Environment[] | undefined {
    return this.#read()
      .byRoot.get(root)
      ?.map(({ environment }) => environment);
  }

  get problems(): readonly PipelineProblem[] {
    return this.#read().problems;
  }

  readonly #projects = once(() => {
    const { revision } = this;
    const paths = revision.pathsMatching(CONFIG).filter((path) => !isSkipped(path) && !path.startsWith('.github/'));
    const read = paths.map((path) => ({ path, config: configAt(revision, path) }));
    return {
      valid: read.flatMap(({ path, config }) => (config ? new Project(revision, path, config) : [])),
      invalid: read.flatMap(({ path, config }) => (config ? [] : path)),
    };
  });

  readonly #read = once(() => {
    const { valid, invalid } = this.#projects();
    const reason = 'This file is not valid YAML, so its stacks were not checked.';
    const found: Found = { deployed: [], problems: invalid.map((file) => ({ file, line: 1, reason })) };
    for (const project of valid) project.readInto(found);
    return { byRoot: groupBy(found.deployed, ({ root }) => root), problems: found.problems };
  });
}

function configAt(revision: Revision, path: string): Value | undefined {
  const source = revision.source(path);
  try {
    return source instanceof Source ? readManifest(source, new Budget(), true) : undefined;
  } catch (error) {
    limitBehind(error);
    return undefined;
  }
}
