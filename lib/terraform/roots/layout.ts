import type { CallOutline } from '../files/outline.js';
import { folderOf, foldersUp, inFolder, isUnder, fileNameOf } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { packageOf, parseSource } from '../modules/source.js';
import { callsOf } from '../modules/summary.js';
import type { PipelineProblem } from '../pipelines/atlantis.js';
import type { ProcessVariables } from '../terragrunt/functions.js';
import { StackUnits } from '../terragrunt/stacks.js';
import { Unit } from '../terragrunt/unit.js';
import { linkedOnlyFolders } from './linked.js';

const EXAMPLE_FOLDER = /^_?(examples?|tests?|samples?|fixtures?)$/i;

export const isUnderModules = (folder: string): boolean => /(^|\/)modules\//.test(folder);

/**
 * Which folders of a revision hold Terraform, which call which, and so which are roots. Nothing is evaluated.
 * The two sides of a change may share one, so it does not give out its revision.
 */
export class Layout {
  readonly roots: readonly string[];
  readonly units = new Map<string, Unit>();
  /** The remote packages that are called anywhere, as `packageOf` names them. */
  readonly packages = new Set<string>();
  /** The units and stacks that could not be followed. */
  readonly problems: PipelineProblem[] = [];
  readonly #modules = new Set<string>();
  readonly #callers = new Map<string, Set<string>>();
  readonly #callees = new Map<string, Set<string>>();
  /** The calls of each folder, with how many instances each makes. */
  readonly #calls = new Map<string, { caller: string; instances: CallOutline['instances'] }[]>();
  readonly #withExamples = new Set<string>();
  /** The folders that remote sources name in their packages, one of which may be this very repository. */
  readonly #remoteFolders = new Set<string>();
  /** The names of the units whose source is unknown. */
  readonly #unitsWithUnknownSource = new Set<string>();
  readonly #rootSet: ReadonlySet<string>;

  /** `declared` are roots by configuration, whoever calls them. */
  constructor(
    private readonly revision: Revision,
    private readonly declared: readonly string[],
    processVariablesOf: (unit: string) => ProcessVariables = () => ({}),
  ) {
    for (const [folder, files] of revision.folders) {
      if (files.some(({ kind }) => kind === 'configuration')) this.#modules.add(folder);
      if (files.some(({ kind }) => kind === 'terragrunt'))
        this.units.set(folder, new Unit(revision, folder, processVariablesOf(folder)));
    }
    this.#readStacks(processVariablesOf);
    for (const folder of this.#modules) this.#readModule(folder);
    for (const path of [...this.units.values()].flatMap((unit) => unit.includedPaths)) {
      if (this.units.get(folderOf(path))?.path === path) this.units.delete(folderOf(path));
    }
    for (const unit of this.units.values()) this.#readUnit(unit);
    this.roots = this.#findRoots(declared);
    this.#rootSet = new Set(this.roots);
  }

  hasTerraform(folder: string): boolean {
    return this.#modules.has(folder) || this.units.has(folder);
  }

  isRoot(folder: string): boolean {
    return this.#rootSet.has(folder);
  }

  isDeclared(folder: string): boolean {
    return this.declared.includes(folder);
  }

  isCalled(folder: string): boolean {
    return this.#callers.has(folder);
  }

  /** Those in git submodules too. */
  calledFolders(): string[] {
    return [...this.#callers.keys()];
  }

  /** It is written to be called, so whoever uses it passes values that are not in the repository. */
  isReusable(folder: string): boolean {
    const mayBeCalled = this.#remoteFolders.has(folder) || this.#unitsWithUnknownSource.has(fileNameOf(folder));
    const isUsed = this.#calls.get(folder)?.some(({ instances }) => instances !== 'none') === true;
    return isUsed || mayBeCalled || this.#withExamples.has(folder) || isUnderModules(folder);
  }

  /** The roots that are one of the folders, or call one through any number of modules. */
  rootsAbove(folders: Iterable<string>): string[] {
    return [...closure(folders, this.#callers)].filter((folder) => this.isRoot(folder));
  }

  /** A root's folder and those of all local modules under it. */
  foldersUnder(root: string): string[] {
    return [...closure([root], this.#callees)];
  }

  #readStacks(processVariablesOf: (unit: string) => ProcessVariables): void {
    const { revision } = this;
    const all = [...revision.folders.keys()]
      .filter((folder) => revision.filesIn(folder, 'stack').length > 0)
      .map((folder) => new StackUnits(revision, folder));
    const templates = new Set(all.flatMap((stack) => [...stack.templates]));
    for (const folder of templates) this.units.delete(folder);
    // A stack that holds itself is no template of another.
    const isTemplate = (stack: StackUnits) => templates.has(stack.folder) && !stack.templates.has(stack.folder);
    for (const { units, problems } of all.filter((stack) => !isTemplate(stack))) {
      for (const [folder, copy] of units)
        this.units.set(folder, new Unit(revision, folder, processVariablesOf(folder), copy));
      this.problems.push(...problems);
    }
  }

  #readModule(folder: string): void {
    for (const { source, parsed, local, instances } of callsOf({ revision: this.revision, folder }).values()) {
      const callee = local?.kind === 'folder' ? local.folder : local?.kind === 'unread' && local.inSubmodule;
      if (callee) this.#link(folder, callee, instances);
      else if (source && parsed && parsed.kind !== 'local') this.#readRemote(source);
    }
    if (!folder.includes('example')) return;
    const example = [...foldersUp(folder)].find((above) => /^examples?$/.test(fileNameOf(above)));
    if (example) this.#withExamples.add(folderOf(example));
  }

  #readUnit(unit: Unit): void {
    const { source, localFolder, folder } = unit;
    if (localFolder) this.#link(folder, localFolder, 'one');
    else if (source?.kind === 'string') this.#readRemote(source.value);
    else if (source) this.#unitsWithUnknownSource.add(fileNameOf(folder));
    if (!source && !this.#modules.has(unit.home)) this.units.delete(folder);
  }

  #readRemote(written: string): void {
    const source = parseSource(written);
    this.packages.add(packageOf(source) ?? written);
    if (source.kind === 'git' && source.folder !== '.') this.#remoteFolders.add(source.folder);
  }

  #link(caller: string, written: string, instances: CallOutline['instances']): void {
    const callee = this.revision.resolve(written);
    if (callee === undefined || callee === caller) return;
    const calls = this.#calls.get(callee) ?? [];
    calls.push({ caller, instances });
    this.#calls.set(callee, calls);
    this.#callers.set(callee, (this.#callers.get(callee) ?? new Set<string>()).add(caller));
    this.#callees.set(caller, (this.#callees.get(caller) ?? new Set<string>()).add(callee));
  }

  /** Nothing calls the folder in earnest. A call that is or may be switched off must not hide a root. */
  #isUncalled(folder: string): boolean {
    const calls = (this.#calls.get(folder) ?? []).filter(({ caller }) => !isExampleOf(folder, caller));
    if (calls.length === 0) return true;
    if (isUnderModules(folder) || calls.some(({ instances }) => instances === 'one')) return false;
    const { revision } = this;
    const looksLikeRoot =
      revision.filesIn(folder, 'variables').length > 0 || revision.outlinesIn(folder).some((one) => one.looksLikeRoot);
    return looksLikeRoot || calls.every(({ caller, instances }) => instances === 'none' && !isUnder(folder, caller));
  }

  #findRoots(declared: readonly string[]): string[] {
    const keepsState = (folder: string) => this.revision.skimsIn(folder).some((skim) => skim.keepsState);
    const linkedOnly = linkedOnlyFolders(this.revision);
    const modules = [...this.#modules].filter((folder) => !linkedOnly.has(folder));
    const roots = new Set([
      ...this.units.keys(),
      ...modules.filter((folder) => this.#isUncalled(folder) || keepsState(folder)),
      ...declared.filter((folder) => this.hasTerraform(folder)),
    ]);
    // Modules that only call each other would otherwise never be looked at.
    const reached = closure(roots, this.#callees);
    for (const folder of modules) {
      if (reached.has(folder)) continue;
      roots.add(folder);
      for (const under of this.foldersUnder(folder)) reached.add(under);
    }
    return [...roots].sort();
  }
}

function closure(start: Iterable<string>, edges: ReadonlyMap<string, ReadonlySet<string>>): Set<string> {
  const found = new Set(start);
  for (const folder of found) for (const next of edges.get(folder) ?? []) found.add(next);
  return found;
}

/** The caller's path parts from the module's at a folder of examples or tests. */
function isExampleOf(module: string, caller: string): boolean {
  const own = inFolder(module, '').split('/');
  return EXAMPLE_FOLDER.test(caller.split('/').find((name, index) => name !== own[index]) ?? '');
}
