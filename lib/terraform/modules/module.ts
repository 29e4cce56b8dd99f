import { LRUCache } from 'lru-cache';
import type { Attribute, Block, Body } from '../../hcl/ast.js';
import { oncePer } from '../../lazy.js';
import type { ParsedFile } from '../files/outline.js';
import { inFolder } from '../files/paths.js';
import { isOverride, overridesLast } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import type { ModuleFolder } from './summary.js';

/** The declarations of one folder, with its override files applied. */
export interface Module extends ModuleFolder {
  readonly variables: ReadonlyMap<string, Block>;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly outputs: ReadonlyMap<string, Block>;
  /** By `type.name` or `data.type.name`. */
  readonly resources: ReadonlyMap<string, Block>;
  readonly calls: ReadonlyMap<string, Block>;
  /** `terraform`, `provider`, `moved`, `import` and `removed`, those of override files last. */
  readonly others: readonly Block[];
  /** Declarations that share their name with another. Terraform refuses them, and neither can be trusted. */
  readonly duplicated: ReadonlySet<Block | Attribute>;
}

/** A file that Terragrunt writes into a module's folder before the run. */
export interface GeneratedFile extends Pick<ParsedFile, 'source' | 'body'> {
  readonly name: string;
  /** It takes the place of a file of that name. Otherwise that file stays. */
  readonly overwrites: boolean;
}

/** The generated files that a folder ends up with, by path. */
export const writtenInto = ({ revision, folder }: ModuleFolder, generated: readonly GeneratedFile[]) =>
  new Map(
    generated
      .map((file) => [inFolder(folder, file.name), file] as const)
      .filter(([path, { overwrites }]) => overwrites || !revision.tree.has(path)),
  );

export function loadModule({ revision, folder }: ModuleFolder, generated: readonly GeneratedFile[] = []): Module {
  const module = {
    revision,
    folder,
    variables: new Map<string, Block>(),
    locals: new Map<string, Attribute>(),
    outputs: new Map<string, Block>(),
    resources: new Map<string, Block>(),
    calls: new Map<string, Block>(),
    others: new Array<Block>(),
    duplicated: new Set<Block | Attribute>(),
  };
  const paths = revision.filesIn(folder, 'configuration');
  // An override file that cannot be read could change anything.
  if (paths.some((path) => isOverride(path) && revision.outline(path).failure)) return module;

  const tables = new Map([
    ['variable', module.variables],
    ['output', module.outputs],
    ['resource', module.resources],
    ['data', module.resources],
    ['module', module.calls],
  ]);
  const written = writtenInto({ revision, folder }, generated);
  for (const path of overridesLast([...new Set([...paths, ...written.keys()])])) {
    const file = written.get(path) ?? revision.parse(path);
    if (!('body' in file)) continue;
    const declare = <T extends Block | Attribute>(
      table: Map<string, T>,
      name: string,
      added: T,
      override: (old: T) => T,
    ) => {
      const old = table.get(name);
      if (!old) table.set(name, added);
      else if (isOverride(path)) table.set(name, override(old));
      else module.duplicated.add(old);
    };
    for (const block of file.body.blocks) {
      const table = tables.get(block.type);
      const name = (block.type === 'data' ? 'data.' : '') + block.labels.join('.');
      if (table) declare(table, name, block, (old) => ({ ...old, body: overridden(old.body, block.body) }));
      else if (block.type !== 'locals') module.others.push(block);
      else for (const local of block.body.attributes) declare(module.locals, local.name, local, () => local);
    }
  }
  return module;
}

/** A module holds its syntax trees, so only those of the last few roots are kept. */
const recentIn = oncePer<Revision, LRUCache<string, Module>>(() => new LRUCache({ max: 12 }));

/** The same object for neighbouring roots that call it, which then share all that is worked out from its source. */
export function sharedModule(at: ModuleFolder): Module {
  const recent = recentIn(at.revision);
  const module = recent.get(at.folder) ?? loadModule(at);
  recent.set(at.folder, module);
  return module;
}

/** Lets go of a module and of its folder's syntax trees. Whoever needs them later parses them again. */
export function dropModule({ revision, folder }: ModuleFolder): void {
  recentIn(revision).delete(folder);
  revision.dropTreesIn(folder);
}

/** What `space.name` refers to, where the space is `var`, `local`, `module` or a resource's type. */
export function declarationIn(module: Module, space: string, name: string): Block | Attribute | undefined {
  if (space === 'var') return module.variables.get(name);
  if (space === 'local') return module.locals.get(name);
  if (space === 'module') return module.calls.get(name);
  return module.resources.get(`${space}.${name}`);
}

export const nestedName = ({ type, labels }: Block): string => (type === 'dynamic' ? (labels[0] ?? '') : type);

/** Arguments replace their namesakes, and nested blocks all those of their type. `lifecycle` is merged. */
function overridden(base: Body, override: Body): Body {
  const replaced = new Set([...override.attributes.map(({ name }) => name), ...override.blocks.map(nestedName)]);
  const lifecycle = base.blocks.find(({ type }) => type === 'lifecycle');
  const merged = (block: Block) =>
    lifecycle && block.type === 'lifecycle' ? { ...block, body: overridden(lifecycle.body, block.body) } : block;
  return {
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...override.attributes],
    blocks: [...base.blocks.filter((block) => !replaced.has(nestedName(block))), ...override.blocks.map(merged)],
  };
}
