import { fileNameOf } from './paths.js';
import type { Tree } from './snapshot.js';

const LOCK_FILE = '.terraform.lock.hcl';
export const TERRAGRUNT_FILE = 'terragrunt.hcl';
export const STACK_FILE = 'terragrunt.stack.hcl';
export const STACK_FOLDER = '.terragrunt-stack';

export type FileKind = 'configuration' | 'variables' | 'lock' | 'terragrunt' | 'stack' | 'atlantis';

const SKIPPED_FOLDERS = new Set(['.git', '.terraform', '.terragrunt-cache', STACK_FOLDER, 'node_modules']);

const SKIPPED_PATH = new RegExp(`(^|/)(${[...SKIPPED_FOLDERS].join('|').replaceAll('.', '\\.')})(/|$)`);

export const isSkippedFolder = (name: string): boolean => SKIPPED_FOLDERS.has(name);

function kindOfName(name: string): FileKind | undefined {
  if (name === LOCK_FILE) return 'lock';
  if (name === TERRAGRUNT_FILE || name === `${TERRAGRUNT_FILE}.json`) return 'terragrunt';
  if (name === STACK_FILE) return 'stack';
  if (name === 'atlantis.yaml' || name === 'atlantis.yml') return 'atlantis';
  // Terraform passes over hidden configuration files, such as an editor's `.#main.tf`, but does load `.auto.tfvars`.
  if (/\.(tf|tofu)(\.json)?$/.test(name)) return name.startsWith('.') ? undefined : 'configuration';
  if (/\.tfvars(\.json)?$/.test(name)) return /^\.[#_]/.test(name) ? undefined : 'variables';
  return undefined;
}

export const isSkipped = (path: string): boolean => SKIPPED_PATH.test(path);

export function kindOf(path: string): FileKind | undefined {
  const kind = kindOfName(fileNameOf(path));
  return kind && !isSkipped(path) ? kind : undefined;
}

/** Whether a file can make a root of its folder. */
export const isTerraform = (path: string): boolean =>
  ['configuration', 'terragrunt', 'stack'].includes(kindOf(path) ?? '');

export const isAutoLoaded = (path: string): boolean => /(^terraform|\.auto)\.tfvars(\.json)?$/.test(fileNameOf(path));

export const isOverride = (path: string): boolean => /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);

/** The order in which Terraform applies a folder's files. */
export const overridesLast = (paths: readonly string[]): string[] => [
  ...paths.filter((path) => !isOverride(path)),
  ...paths.filter(isOverride),
];

/** The entries that every check reads, and that are therefore worth fetching before the first round. */
export const indexedEntries = (tree: Tree) =>
  [...tree]
    .filter(([path, { kind }]) => (kind === 'file' ? kindOf(path) : kind === 'symlink' && !isSkipped(path)))
    .map(([, entry]) => entry);
