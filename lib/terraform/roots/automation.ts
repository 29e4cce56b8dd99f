// The environments of a root as Atmos stacks, workflows and Makefiles show them. These files are read on first need.
import { indexBy } from '../../grouping.js';
import { once } from '../../lazy.js';
import type { Assignment } from '../assignments.js';
import { Atmos } from '../atmos/atmos.js';
import { kindOf } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import { Pipelines } from '../pipelines/pipelines.js';
import { nameOfEnvironment, WITHOUT_VAR_FILES, type Environment } from './environment.js';
import type { Layout } from './layout.js';
import { namesStage } from './names.js';
import { Runs } from './runs.js';
import { variablesIn } from './var-file.js';

/** A pipeline may pass a var file under any name. Reading all pipelines for every JSON file would cost too much. */
const mayBeVarFile = (path: string): boolean =>
  kindOf(path) === 'variables' ||
  /\.(tf)?vars?$/.test(path) ||
  (/\.(json|hcl)$/.test(path) && (namesStage(path) || /var/i.test(path)));

export class Automation {
  readonly atmos: Atmos;
  readonly pipelines: Pipelines;

  constructor(
    private readonly revision: Revision,
    private readonly layout: Layout,
  ) {
    this.atmos = new Atmos(revision);
    this.pipelines = new Pipelines(revision, layout.roots);
  }

  /** Whether a change to a file may alter what they say, or what they give to a root. */
  mayDependOn(path: string): boolean {
    if (this.layout.roots.length === 0) return false;
    return mayBeVarFile(path) || this.pipelines.mayDependOn(path) || this.atmos.mayDependOn(path);
  }

  /** `paired` are the environments that pairing finds for the root. */
  environmentsOf(root: string, paired: readonly Environment[]): readonly Environment[] {
    const ofStacks = this.atmos.environmentsOf(root);
    if (ofStacks) return ofStacks;
    const runs = this.pipelines.runsIn(root);
    const declared = new Set(this.#namesDeclaredBy(root));
    // A unit's module may be remote, or get variables from a `generate` block.
    const takes = (name: string) => declared.has(name) || this.layout.units.has(root);
    const found = runs.length > 0 ? new Runs(this.revision, root, takes).environments(runs, paired) : paired;
    // A pipeline that names a file for another root settles the doubt.
    const isElsewhere = (one: Environment) =>
      one.doubt !== undefined && one.statedName === undefined && this.pipelines.names(nameOfEnvironment(one) ?? '');
    const own = found.filter((one) => !isElsewhere(one));
    return this.#withLooseVariables(root, own.length > 0 ? own : [WITHOUT_VAR_FILES]);
  }

  /** Where a script that is not followed gets a variable, its default is not judged, or only in doubt if other roots have it too. */
  #withLooseVariables(root: string, environments: readonly Environment[]): readonly Environment[] {
    const setterOf = (name: string) => this.pipelines.looseSetterOf(name, root);
    const variables = this.#namesDeclaredBy(root).some(setterOf)
      ? variablesIn(this.revision, this.#moduleOf(root))
      : [];
    const loose = variables.filter(({ name, isRequired }) => !isRequired && setterOf(name));
    const writer = this.pipelines.writerOfVarFileFor(root);
    if (loose.length === 0 && writer === undefined) return environments;
    const unknown = loose
      .filter(({ name }) => !this.layout.units.has(root) && this.#declarers().get(name)?.length === 1)
      .map(({ name }): Assignment => ({ kind: 'var', name, text: undefined }));
    return environments.map((one) => ({
      ...one,
      tfVars: [...unknown, ...(one.tfVars ?? [])],
      possibleSetterOf: (name) => one.possibleSetterOf?.(name) ?? setterOf(name) ?? writer,
    }));
  }

  #moduleOf(root: string): string {
    return this.layout.units.get(root)?.localFolder ?? root;
  }

  #namesDeclaredBy(root: string): string[] {
    return this.revision.skimsIn(this.#moduleOf(root)).flatMap(({ variableNames }) => variableNames);
  }

  readonly #declarers = once(() => indexBy(this.layout.roots, (root) => this.#namesDeclaredBy(root)));
}
