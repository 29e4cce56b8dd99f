import { Failure } from '../result.js';
import type { Option, Written } from './options.js';

export const DOCTOR_OPTIONS: readonly Option[] = ['repo'];

export interface DoctorInvocation {
  readonly command: 'doctor';
  readonly repository: { readonly owner: string; readonly repo: string } | undefined;
}

/** What is written wrongly is not quoted, since a clone's address may hold a token. */
export function doctorInvocation({ operands, all }: Written): DoctorInvocation {
  const [name, another] = all('repo');
  const [, owner, repo] = /^(\w[\w-]*)\/(?!\.\.?$)([\w.-]+)$/.exec(name ?? '') ?? [];
  const repository = owner && repo ? { owner, repo } : undefined;
  if (name !== undefined && !repository)
    throw new Failure('Name the repository as `--repo OWNER/NAME`, as in `--repo acme/infra`.');
  if (operands.length > 0 || another !== undefined)
    throw new Failure('`poolguard doctor` takes at most one `--repo OWNER/NAME`, as in `--repo acme/infra`.');
  return { command: 'doctor', repository };
}
