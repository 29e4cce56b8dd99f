import { once } from '../../lazy.js';
import type { Revision } from '../files/revision.js';
import type { Versions } from '../versions.js';
import { Memo } from './memo.js';
import { sharedModule, writtenInto, type GeneratedFile, type Module } from './module.js';
import { isPlatformType } from './pool-signs.js';
import { providerVersions } from './provider-versions.js';
import type { ModuleResolver } from './resolver.js';
import { callsOf, summaryOf, type CallSummary, type ModuleFolder, type Resolution } from './summary.js';

export interface StaticCall extends CallSummary {
  readonly caller: ModuleFolder;
  readonly target: Resolution;
}

/** What a module may lead to: instances of a resource type, or calls that are adapted or unread. */
export type Sought = `resource ${string}` | 'adapted' | 'unread';

interface Node extends ModuleFolder {
  readonly callPath: readonly string[];
  readonly calls: Map<string, StaticCall>;
  readonly callers: { readonly node: Node; readonly name: string }[];
  readonly module: () => Module;
}

/** The holders and all modules above them, each with the names of its calls that lead on. */
function waysTo(holders: readonly Node[]): Map<Node, Set<string>> {
  const found = new Map(holders.map((node) => [node, new Set<string>()]));
  // A Map also iterates over what is added meanwhile, which leads up to the root.
  for (const [{ callers }] of found) {
    for (const { node, name } of callers) found.set(node, (found.get(node) ?? new Set<string>()).add(name));
  }
  return found;
}

/**
 * The modules under one root, from their outlines alone, whatever their `count`. Its environments share it, and a
 * module that leads to no pool is never loaded.
 */
export class ModuleTree {
  readonly folders: readonly ModuleFolder[];
  readonly calls: readonly StaticCall[];
  readonly resourceTypes: ReadonlySet<string>;
  /** False when a file could not be read: then nothing may be argued from absence. */
  readonly isWhole: boolean;
  readonly #nodes = new Map<Revision, Map<string, Node>>();
  readonly #all: Node[] = [];
  readonly #ways = new Memo<ReadonlyMap<Node, ReadonlySet<string>>>();
  readonly #providers = new Memo<Versions>();
  readonly #mentions = new Memo<boolean>();

  /** `home` is the root's own folder, which for a Terragrunt unit is not that of its module. */
  constructor(
    readonly start: ModuleFolder,
    private readonly home: ModuleFolder,
    resolver: ModuleResolver,
    private readonly generated: () => readonly GeneratedFile[] = () => [],
  ) {
    this.#node(start);
    for (const node of this.#all) {
      for (const call of callsOf(node).values()) {
        const callPath = [...node.callPath, call.name];
        const target = resolver.resolve(node, call, callPath.join('.'));
        node.calls.set(call.name, { caller: node, target, ...call });
        if (target.kind === 'folder') this.#node(target, callPath).callers.push({ node, name: call.name });
      }
    }
    this.#parseTowardPools();
    this.folders = this.#all;
    this.calls = this.#all.flatMap(({ calls }) => [...calls.values()]);
    this.resourceTypes = new Set(this.#all.flatMap((node) => summaryOf(node).resourceTypes));
    this.isWhole = this.#all.every((node) => summaryOf(node).failures.length === 0);
  }

  module(folder: ModuleFolder): Module {
    return this.#node(folder).module();
  }

  target(caller: ModuleFolder, call: string): Resolution | undefined {
    return this.#node(caller).calls.get(call)?.target;
  }

  /** The calls of a module that lead on to what is sought. Nothing when it neither holds any nor leads to it. */
  callsToward(sought: Sought, folder: ModuleFolder): ReadonlySet<string> | undefined {
    return this.#ways.get(sought, () => waysTo(this.#holders(sought))).get(this.#node(folder));
  }

  /** By the last part of its source, such as `azurerm`. */
  provider(type: string): Versions {
    return this.#providers.get(type, () =>
      providerVersions(type, this.home, this.folders, writtenInto(this.start, this.generated())),
    );
  }

  mentions(pattern: RegExp): boolean {
    return this.#mentions.get(String(pattern), () =>
      this.folders.some(({ revision, folder }) => revision.mentions(folder, pattern)),
    );
  }

  /** Modules that lead to a pool will be loaded. An outline keeps no tree, so they would otherwise be parsed twice. */
  #parseTowardPools(): void {
    const holders = this.#all.filter(({ revision, folder }) =>
      revision.skimsIn(folder).some(({ resourceTypes }) => resourceTypes.some(isPlatformType)),
    );
    for (const { revision, folder } of waysTo([...holders, ...this.#holders('adapted')]).keys())
      for (const file of revision.filesIn(folder, 'configuration')) revision.parse(file);
  }

  #holders(sought: Sought): Node[] {
    if (sought === 'adapted' || sought === 'unread')
      return this.#all.filter(({ calls }) => [...calls.values()].some(({ target }) => target.kind === sought));
    const type = sought.replace('resource ', '');
    return this.resourceTypes.has(type) ? this.#all.filter((node) => summaryOf(node).resourceTypes.includes(type)) : [];
  }

  #node({ revision, folder }: ModuleFolder, callPath: readonly string[] = []): Node {
    const known = this.#nodes.get(revision)?.get(folder);
    if (known) return known;
    const node: Node = {
      revision,
      folder,
      callPath,
      calls: new Map(),
      callers: [],
      module: once(() => sharedModule({ revision, folder })),
    };
    this.#nodes.set(revision, (this.#nodes.get(revision) ?? new Map<string, Node>()).set(folder, node));
    this.#all.push(node);
    return node;
  }
}
