import type { Block } from '../../hcl/ast.js';
import { once } from '../../lazy.js';
import { code } from '../../prose.js';
import { fileAssignment } from '../assignments.js';
import { Deployment, type OpaqueCall } from '../deployment.js';
import { isAutoLoaded } from '../files/relevance.js';
import { fileNameOf } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { Evaluation } from '../modules/evaluation.js';
import { Instance } from '../modules/instance.js';
import { ModuleInstance } from '../modules/module-instance.js';
import { loadModule, type GeneratedFile } from '../modules/module.js';
import { ModuleResolver, type ResolverOptions } from '../modules/resolver.js';
import type { Run } from '../modules/run.js';
import { moduleAt, throughSubmodule, unread, type ModuleFolder, type Resolution } from '../modules/summary.js';
import { parseSource } from '../modules/source.js';
import { ModuleTree } from '../modules/tree.js';
import type { Inputs } from '../modules/variables.js';
import type { Unit } from '../terragrunt/unit.js';
import { objectValue, stringValue, unknownValue } from '../values/value.js';
import type { Environment } from './environment.js';
import type { Environments } from './environments.js';
import { AssignedValues, unitInput, type Layer } from './inputs.js';
import type { Layout } from './layout.js';
import { namesPools } from './names.js';
import { sampleSetters } from './samples.js';

const mayHoldPools = ({ body }: GeneratedFile): boolean =>
  body.blocks.some(({ type, labels: [label = ''] }) => (type === 'resource' || type === 'module') && namesPools(label));

const ANY_MAY_BE_SET = '`extra_arguments` or a generated file may set any variable';

/** Terraform loads `terraform.tfvars`, then its JSON twin, then the `.auto.` files by name. */
const inLoadOrder = (paths: string[]): string[] =>
  paths.sort((a, b) => Number(fileNameOf(a).includes('.auto.')) - Number(fileNameOf(b).includes('.auto.')));

const withoutDoubts = (layers: Layer[] | undefined) =>
  layers?.flatMap(({ assignment }) =>
    assignment.kind === 'unseen' ? [] : { assignment: { ...assignment, doubt: undefined } },
  );

function mainModuleOf(home: ModuleFolder, unit: Unit | undefined, resolver: ModuleResolver): Resolution {
  const { source, localFolder } = unit ?? {};
  if (!source) return { kind: 'folder', revision: home.revision, folder: unit?.home ?? home.folder };
  if (localFolder !== undefined)
    return throughSubmodule(home.revision, moduleAt(home.revision, localFolder ?? undefined));
  if (source.kind === 'string') return resolver.ofUnit(source.value, source.origin);
  return unread(source.kind === 'unknown' ? source.reason : 'its source is not a string');
}

/** A folder where Terraform or Terragrunt is run. It holds syntax trees, so keep it only while it is judged. */
export class Root {
  readonly unit: Unit | undefined;
  /** The module that is run: the folder itself, or what a unit's source names. */
  readonly mainModule: Resolution;
  readonly tree: ModuleTree;

  constructor(
    readonly revision: Revision,
    readonly folder: string,
    private readonly layout: Layout,
    private readonly found: Environments,
    options: ResolverOptions,
    private readonly findEnvironments: () => readonly Environment[],
  ) {
    this.unit = layout.units.get(folder);
    const home = { revision, folder };
    const resolver = new ModuleResolver(home, options);
    this.mainModule = mainModuleOf(home, this.unit, resolver);
    const start = this.mainModule.kind === 'folder' ? this.mainModule : home;
    this.tree = new ModuleTree(start, { ...home, folder: this.unit?.home ?? folder }, resolver, this.unit?.generated);
  }

  get environments(): readonly Environment[] {
    return this.findEnvironments();
  }

  /** The var files that are loaded without being named. */
  readonly autoLoaded = once(() => {
    const { revision, folder } = this.tree.start;
    const folders = new Set([revision === this.revision ? folder : this.folder, this.unit?.home ?? this.folder]);
    return [...folders].flatMap((one) => inLoadOrder(this.revision.filesIn(one, 'variables').filter(isAutoLoaded)));
  });

  /** With a `run`, the values are those that it had, so that none is in doubt. */
  deploy(environment: Environment, run?: Run): Deployment {
    const { tree, revision, folder } = this;
    const { workspace, workspaceDoubt, processVariables } = environment;
    const evaluation = new Evaluation(
      tree,
      tree.start.revision.isRemote ? { revision, folder } : tree.start,
      workspace,
      run ? undefined : workspaceDoubt,
      run,
    );
    const unit = this.unit?.runWith(processVariables);
    const generated = unit?.generated() ?? [];
    const module = generated.length > 0 ? loadModule(tree.start, generated) : tree.module(tree.start);
    const layers = run ? withoutDoubts(this.#layers(environment, unit)) : this.#layers(environment, unit);
    const assigned = layers && new AssignedValues(revision, layers, module.variables, evaluation.budget);
    const inputs = this.#inputs(environment, assigned, unit);
    const instance = new ModuleInstance(evaluation, module, run ? { value: (name) => inputs.value(name) } : inputs);
    const deployment = new Deployment(instance, unit && this.#unitCall(instance, assigned, unit));
    for (const { name } of generated.filter(mayHoldPools))
      deployment.notChecked(
        undefined,
        `The resources and modules that a ${code('generate')} block writes to ${code(name)} were not checked. Move them into the module.`,
      );
    return deployment;
  }

  readonly #runsRemotely = once(() => this.revision.outlinesIn(this.folder).some(({ runsRemotely }) => runsRemotely));

  readonly #sampleSetters = once(() => sampleSetters(this.revision, this.folder));

  /** What sets variables beside a unit's inputs, from the lowest up. Nothing when that is not known. */
  #layers({ assignments, tfVars = [], doubt }: Environment, unit: Unit | undefined): Layer[] | undefined {
    const extra = unit ? unit.extraArguments : { assignments: [], tfVars: [] };
    if (!extra) return undefined;
    const certain = [...tfVars, ...extra.tfVars, ...this.autoLoaded().map(fileAssignment), ...extra.assignments];
    return [
      ...certain.map((assignment) => ({ assignment })),
      ...assignments.map((assignment) => ({ assignment, doubt })),
    ];
  }

  #inputs(environment: Environment, assigned: AssignedValues | undefined, unit: Unit | undefined): Inputs {
    if (!assigned) return { value: () => unknownValue(ANY_MAY_BE_SET) };
    return {
      value: (name) => assigned.value(name) ?? unitInput(unit?.inputs, name),
      isEmpty: !unit && assigned.isEmpty,
      doubtAboutDefault: (name) => {
        const setter = assigned.unseenSetterOf(name) ?? this.#possibleSetterOf(name, environment);
        return setter && `it rests on the default of ${code(`var.${name}`)}, which ${setter} may override`;
      },
    };
  }

  /** What probably sets a variable that the environment leaves at its default, in prose. */
  #possibleSetterOf(name: string, { possibleSetterOf, isComplete }: Environment): string | undefined {
    const file = possibleSetterOf?.(name) ?? (isComplete ? undefined : this.found.unpairedSetterOf(name));
    if (file) return code(file);
    if (this.#runsRemotely()) return 'the remote workspace';
    if (isComplete) return undefined;
    if (!this.unit && this.layout.isReusable(this.folder)) return "the module's callers";
    const sample = this.#sampleSetters().get(name);
    return sample && `a copy of ${code(sample)}`;
  }

  /** A unit whose module is not evaluated is seen as one call of that module. */
  #unitCall(root: ModuleInstance, assigned: AssignedValues | undefined, unit: Unit): OpaqueCall | undefined {
    const target = this.mainModule;
    if (target.kind === 'folder') return undefined;
    const { source, start } = unit;
    const span = source?.origin?.span ?? start;
    const block: Block = {
      source: span.source,
      start: span.start,
      end: span.end,
      headerEnd: span.end,
      type: 'module',
      labels: ['unit'],
      body: { attributes: [], blocks: [] },
    };
    const instance = new Instance(root, block, {
      key: undefined,
      scope: root.scope,
      element: undefined,
      isCertain: true,
    });
    const parsed = parseSource(source?.kind === 'string' ? source.value : '');
    const version =
      parsed.kind === 'registry' && parsed.version ? stringValue(parsed.version, instance.origin) : undefined;
    const inputs =
      assigned?.over(unit.inputs ?? objectValue(new Map(), instance.origin)) ??
      unknownValue(ANY_MAY_BE_SET, instance.origin);
    return { instance, target, version, inputs };
  }
}
