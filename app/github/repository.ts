import type { Octokit } from '@octokit/rest';
import { pathInUrl, type Place } from '../../lib/engine.js';
import { GitHubError } from './errors.js';
import { asking, type QueryPolicy } from './query-policy.js';

/** A repository, and the client that reaches it. */
export interface GithubRepository {
  readonly octokit: Octokit;
  readonly owner: string;
  readonly repo: string;
}

/** A repository in which the app writes, and so has to know its own posts. */
export interface OwnRepository extends GithubRepository {
  readonly appSlug: () => Promise<string>;
}

export const fullName = ({ owner, repo }: Pick<GithubRepository, 'owner' | 'repo'>): string => `${owner}/${repo}`;

/** Asks GraphQL for fields of the repository. `variables` maps each name to its type and value. */
export async function queryRepository<T>(
  { octokit, owner, repo }: GithubRepository,
  fields: string,
  variables: Readonly<Record<string, readonly [type: string, value: unknown]>> = {},
  policy: QueryPolicy['options'] = {},
): Promise<T> {
  const all = Object.entries({ ...variables, owner: ['String!', owner], name: ['String!', repo] } as const);
  const parameters = all.map(([name, [type]]) => `$${name}: ${type}`).join(', ');
  const { repository } = await octokit.graphql<{ repository: T | null }>(
    `query (${parameters}) { repository(owner: $owner, name: $name) { ${fields} } }`,
    { ...Object.fromEntries(all.map(([name, [, value]]) => [name, value])), ...asking(policy) },
  );
  if (repository === null)
    throw new GitHubError(`GitHub has no repository ${fullName({ owner, repo })} for this app.`, 404);
  return repository;
}

/** Makes permanent links to the lines of one commit. */
export function permalinks(webUrl: string, repository: GithubRepository, sha: string): (place: Place) => string {
  return ({ file, line }) => `${webUrl}/${fullName(repository)}/blob/${sha}/${pathInUrl(file)}#L${line}`;
}
