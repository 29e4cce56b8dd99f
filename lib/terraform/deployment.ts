import type { Block } from '../hcl/ast.js';
import { once } from '../lazy.js';
import { code } from '../prose.js';
import type { Instance } from './modules/instance.js';
import { Memo } from './modules/memo.js';
import type { Expansion, ModuleInstance } from './modules/module-instance.js';
import type { Module } from './modules/module.js';
import { Moves } from './modules/moves.js';
import { providerVersions } from './modules/provider-versions.js';
import type { Resolution } from './modules/resolver.js';
import type { ModuleSource } from './modules/source.js';
import type { Reach } from './modules/tree.js';
import type { Origin } from './values/origin.js';
import type { UnknownValue, Value } from './values/value.js';
import type { Versions } from './versions.js';

/** An instance of a module call whose insides are not evaluated: a platform adapts it, or it could not be read. */
export interface OpaqueCall {
  readonly instance: Instance;
  readonly target: Exclude<Resolution, { kind: 'folder' }>;
  /** The `version` argument, or a Terragrunt source's. */
  readonly version: Value | undefined;
  /** A Terragrunt unit gives its inputs as one object, in place of the call's arguments. */
  readonly inputs?: Value | undefined;
}

/** Something that was not checked. The reason says what, why, and what would make it checkable. */
export interface Gap {
  readonly origin: Origin;
  readonly reason: string;
}

/** One root in one environment: what Terraform would plan, as far as the repository decides it. */
export class Deployment {
  readonly gaps: Gap[] = [];
  /** Addresses under which there may be pools that were not seen. */
  readonly unseen: string[] = [];
  readonly #instances = new Memo<readonly Instance[]>();
  readonly #providers = new Memo<Versions>();
  readonly #visited = new Set<ModuleInstance>();
  readonly #reported = new Set<Expansion>();
  readonly #passedOver: OpaqueCall[] = [];
  readonly #unresolved = once(() => this.#opaqueCalls(({ kind }) => kind === 'unread'));

  constructor(
    readonly root: ModuleInstance,
    private readonly lock: readonly Block[],
    /** The call that a Terragrunt unit makes, when its source is adapted or unread. */
    private readonly unitCall?: OpaqueCall,
  ) {}

  /** What the root and its modules declare, without evaluation. */
  get reach(): Reach {
    return this.root.evaluation.tree.reach(this.root.module);
  }

  /** False when a file could not be read: then nothing may be argued from absence. */
  get isWhole(): boolean {
    return this.reach.folders.every(({ revision, folder }) =>
      revision.outlinesIn(folder).every(({ failure }) => !failure),
    );
  }

  /** The instances of these resource types in all modules. An unknown `count` or `for_each` gives an uncertain one. */
  resources(...types: string[]): Instance[] {
    return types.flatMap((type) =>
      this.#instances.get(type, () =>
        this.#modules(({ resourceTypes }) => resourceTypes.has(type)).flatMap((module) =>
          [...module.module.resources.values()]
            .filter((block) => block.type === 'resource' && block.labels[0] === type)
            .flatMap((block) => module.expand(block).instances),
        ),
      ),
    );
  }

  /** The calls of the modules that a platform adapts. Only those that `wanted` picks are expanded. */
  adaptedCalls(wanted: (source: ModuleSource) => boolean): OpaqueCall[] {
    return this.#opaqueCalls((target) => target.kind === 'adapted' && wanted(target.source));
  }

  /** The calls of modules that could not be read, and that may therefore declare anything. */
  unreadCalls(): OpaqueCall[] {
    return [...this.#unresolved(), ...this.#passedOver];
  }

  /** Lists an adapted call that its adapter cannot read after all. */
  passOver(call: OpaqueCall, reason: string): void {
    this.#passedOver.push(call);
    this.notChecked(call.version?.origin ?? call.instance.origin, reason);
  }

  /** Whether any of its files holds the text, be it in a comment. For staying quiet, never for a finding. */
  mentions(pattern: RegExp): boolean {
    return this.reach.folders.some(({ revision, folder }) =>
      revision.filesIn(folder, 'configuration').some((path) => {
        const file = revision.parse(path);
        return 'source' in file && pattern.test(file.source.text);
      }),
    );
  }

  /** By the last part of its source, such as `azurerm`. */
  provider(type: string): Versions {
    return this.#providers.get(type, () => {
      const modules: Module[] = this.reach.folders.map((folder) => this.root.evaluation.module(folder));
      return providerVersions(type, this.lock, modules);
    });
  }

  /** Ask only after the pools were read: modules that nothing led into have no moves that matter. */
  readonly moves = once(() => new Moves(new Set([this.root, ...this.#visited])));

  /** The `count` and `for_each` arguments that were evaluated on the way to the pools, innermost first. */
  expansions(): { address: string; origin: Origin }[] {
    return [...this.#visited].flatMap((module) => module.repeated).reverse();
  }

  notChecked(origin: Origin, reason: string): void {
    this.gaps.push({ origin, reason });
  }

  /** Lists a collection of pools that is not wholly known, such as a module's map of groups or a `dynamic` block. */
  notePartlyKnown(owner: Instance, name: string, gap: UnknownValue | undefined): void {
    if (!gap) return;
    this.unseen.push(owner.address);
    const what = `${code(name)} of ${code(owner.address)}`;
    this.notChecked(gap.origin ?? owner.origin, `The pools in ${what} are not all known, because ${gap.reason}.`);
  }

  /** Lists the unknown `count` or `for_each` that makes an instance uncertain, be it a module's above it. */
  noteIfUncertain(instance: Instance): void {
    for (let level: Instance | undefined = instance; level && !level.isCertain; level = level.module.call) {
      const expansion = level.module.expand(level.block);
      if (!expansion.gap || !expansion.origin || this.#reported.has(expansion)) continue;
      this.#reported.add(expansion);
      this.unseen.push(level.blockAddress);
      this.notChecked(
        expansion.origin,
        `The instances of ${code(level.blockAddress)} are not all known, because ${expansion.gap.reason}. Only what they have in common was checked.`,
      );
    }
  }

  /** The module instances that may hold what is wanted. No other call is expanded. */
  #modules(mayHold: (reach: Reach) => boolean): ModuleInstance[] {
    const { tree } = this.root.evaluation;
    const found = mayHold(this.reach) ? [this.root] : [];
    for (const parent of found) {
      this.#visited.add(parent);
      for (const block of parent.module.calls.values()) {
        const target = parent.resolve(block);
        if (target.kind !== 'folder' || !mayHold(tree.reach(target))) continue;
        for (const call of parent.expand(block).instances) {
          const child = parent.child(call);
          if (child) found.push(child);
        }
      }
    }
    return found;
  }

  #opaqueCalls(wanted: (target: Resolution) => boolean): OpaqueCall[] {
    if (this.unitCall) return wanted(this.unitCall.target) ? [this.unitCall] : [];
    return this.#modules(({ calls }) => calls.some(({ target }) => wanted(target))).flatMap((module) =>
      [...module.module.calls.values()].flatMap((block) => {
        const target = module.resolve(block);
        if (target.kind === 'folder' || !wanted(target)) return [];
        return module
          .expand(block)
          .instances.map((instance) => ({ instance, target, version: instance.arguments.value('version') }));
      }),
    );
  }
}
