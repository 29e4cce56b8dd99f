import { Recent } from '../../recent.js';
import type { GitLocation } from '../files/snapshot.js';

export type ModuleSource =
  | { readonly kind: 'local'; readonly path: string }
  /** `address` is `namespace/name/provider` in lower case, with its host in front unless that is a public registry. */
  | {
      readonly kind: 'registry';
      readonly address: string;
      readonly folder: string;
      readonly version: string | undefined;
    }
  | ({ readonly kind: 'git' } & GitLocation)
  | { readonly kind: 'other' };

const PUBLIC_REGISTRY = /^registry\.(terraform\.io|opentofu\.org)\//;
const REGISTRY = /^([\w-]+(\.[\w-]+)+(:\d+)?\/)?[\w-]+\/[\w-]+\/[a-z\d]+$/i;
const GIT_FORMS = [
  /^git::(?:https?|ssh):\/\/(?:[^/@]+@)?([^/]+)\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/,
  /^(?:git::)?(?:ssh:\/\/)?[\w.-]+@([^/:]+)[:/]([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/,
  /^(?:git::)?(github\.com)\/([\w.-]+)\/([\w.-]+?)(?:\.git)?(?:\/(.*))?$/,
];

/** A remote source as its package, the folder in that, and its query. */
export function splitSource(written: string): { location: string; folder: string; query: URLSearchParams } {
  const [, target = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(written) ?? [];
  // Terraform also takes the subfolder after the query: `?ref=v1//modules/pool`.
  const [parameters = '', folderAfterQuery] = query.split('//');
  const [location = '', ...subfolders] = target.split(/(?<!:|^tfr:\/)\/\//);
  const folder = joined(...subfolders, folderAfterQuery);
  return { location, folder, query: new URLSearchParams(parameters.replaceAll('+', '%2B')) };
}

const joined = (...parts: (string | undefined)[]): string =>
  parts
    .flatMap((part) => part?.split('/') ?? [])
    .filter((name) => name && name !== '.')
    .join('/') || '.';

/** A repository calls the same few modules from all its roots. */
const recent = new Recent<ModuleSource>(500);

/** Reads a module's `source`, or that of a Terragrunt unit. */
export function parseSource(written: string): ModuleSource {
  if (/^\.\.?([/\\]|$)/.test(written)) return { kind: 'local', path: written };
  return recent.obtain(written, parseRemote);
}

function parseRemote(written: string): ModuleSource {
  const { location, folder, query } = splitSource(written.replace(/^tfr:\/\/\/?/, ''));
  const parameter = (name: string) => query.get(name) ?? undefined;

  for (const form of GIT_FORMS) {
    const [, host, owner, repository, inner] = form.exec(location) ?? [];
    if (!host || !owner || !repository) continue;
    return {
      kind: 'git',
      host: host.toLowerCase(),
      owner,
      repository,
      ref: parameter('ref'),
      folder: joined(inner, folder),
    };
  }
  if (!REGISTRY.test(location) || location.startsWith('bitbucket.org/')) return { kind: 'other' };
  const address = location.toLowerCase().replace(PUBLIC_REGISTRY, '');
  return { kind: 'registry', address, folder, version: parameter('version') };
}

/** The repository or registry module that a source names, whatever its version and subfolder. */
export function packageOf(source: ModuleSource): string | undefined {
  if (source.kind === 'git') return `${source.host ?? ''}/${source.owner}/${source.repository}`.toLowerCase();
  return source.kind === 'registry' ? source.address : undefined;
}

/** The public registries serve a module from the repository on github.com that its address spells out. */
export function publishedAt(source: ModuleSource): GitLocation | undefined {
  if (source.kind !== 'registry') return undefined;
  const [, owner, name, provider] = /^([\w-]+)\/([\w-]+)\/(\w+)$/.exec(source.address) ?? [];
  if (!owner || !name || !provider) return undefined;
  const repository = `terraform-${provider}-${name}`;
  return { host: 'github.com', owner, repository, ref: undefined, folder: source.folder };
}

/** A source without the credentials that its URL may hold. */
export const printableSource = (written: string): string =>
  written
    .replace(/\/\/[^/]*@/, '//')
    .replace(/\?.*/s, (query) => /[?&](ref|version)=[^&]*/.exec(query)?.[0].replace('&', '?') ?? '');
