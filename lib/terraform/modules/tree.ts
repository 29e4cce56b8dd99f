import type { CallOutline } from '../files/outline.js';
import { isOverride } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import { loadModule, type Module } from './module.js';
import type { ModuleFolder, ModuleResolver, Resolution } from './resolver.js';

export interface StaticCall extends CallOutline {
  readonly caller: ModuleFolder;
  readonly file: string;
  readonly target: Resolution;
}

/** All that a module and the modules under it declare, whatever their `count`. */
export interface Reach {
  readonly folders: readonly ModuleFolder[];
  readonly resourceTypes: ReadonlySet<string>;
  readonly calls: readonly StaticCall[];
}

class PerFolder<T> {
  readonly #values = new Map<Revision, Map<string, T>>();

  get({ revision, folder }: ModuleFolder, compute: () => T): T {
    const values = this.#values.get(revision) ?? new Map<string, T>();
    const value = values.get(folder) ?? compute();
    this.#values.set(revision, values.set(folder, value));
    return value;
  }
}

/** The modules under one root, without evaluation. Its environments share it. */
export class ModuleTree {
  readonly #modules = new PerFolder<Module>();
  readonly #reaches = new PerFolder<Reach>();

  constructor(readonly resolver: ModuleResolver) {}

  module(folder: ModuleFolder): Module {
    return this.#modules.get(folder, () => loadModule(folder));
  }

  /** From the outlines alone, so that a module without pools is never loaded. */
  reach(start: ModuleFolder): Reach {
    return this.#reaches.get(start, () => {
      const seen = new PerFolder<ModuleFolder>();
      const waiting = [{ caller: seen.get(start, () => start), callPath: new Array<string>() }];
      const resourceTypes = new Set<string>();
      const calls: StaticCall[] = [];
      for (const { caller, callPath } of waiting) {
        for (const file of caller.revision.filesIn(caller.folder, 'configuration')) {
          const outline = caller.revision.outline(file);
          for (const type of outline.resourceTypes) resourceTypes.add(type);
          for (const call of outline.calls.filter((one) => one.source !== undefined || !isOverride(file))) {
            const path = [...callPath, call.name];
            const target = this.resolver.resolve(caller, call, path.join('.'));
            calls.push({ ...call, caller, file, target });
            if (target.kind === 'folder' && seen.get(target, () => target) === target)
              waiting.push({ caller: target, callPath: path });
          }
        }
      }
      return { folders: waiting.map(({ caller }) => caller), resourceTypes, calls };
    });
  }
}
