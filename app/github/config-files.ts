import { CONFIG_PATH, type ConfigFile } from '../../lib/engine.js';
import { exactContent } from './blobs.js';
import { GitHubError } from './errors.js';
import { asking } from './query-policy.js';
import { fullName, type GithubRepository } from './repository.js';
import { hasMoreReaders, type Visibility } from './visibility.js';

const ORGANISATION_REPOSITORY = '.github';

export const CONFIG_FIELDS = `visibility config: object(expression: "HEAD:${CONFIG_PATH}") { oid ... on Blob { byteSize text } }`;
export const SHARED_FIELD = `shared: repository(owner: $owner, name: "${ORGANISATION_REPOSITORY}") { ${CONFIG_FIELDS} }`;
/** Outside the installation, that repository is either not found or forbidden. */
export const MAY_BE_FORBIDDEN = { mayBeForbidden: 'shared' };

const QUERY = `
  query ($owner: String!, $name: String!) {
    own: repository(owner: $owner, name: $name) { ${CONFIG_FIELDS} }
    ${SHARED_FIELD}
  }`;

export interface WithConfig {
  readonly visibility: Visibility;
  readonly config: { readonly oid: string; readonly byteSize?: number; readonly text?: string | null } | null;
}

/** What governs a repository's checks. The files are those of the default branches, never of a pull request. */
export interface ConfigInForce {
  readonly visibility: Visibility;
  /** This repository's checks have readers who cannot read the organisation's file. */
  readonly isOrganisationHidden: boolean;
  readonly organisation: ConfigFile | undefined;
  readonly repository: ConfigFile | undefined;
  readonly isOrganisationRepository: boolean;
}

export async function readConfigInForce(source: GithubRepository): Promise<ConfigInForce> {
  const { octokit, owner, repo } = source;
  const { own, shared } = await octokit.graphql<{
    own: WithConfig | null;
    shared: WithConfig | null;
  }>(QUERY, { owner, name: repo, ...asking(MAY_BE_FORBIDDEN) });
  if (!own) throw new GitHubError(`GitHub has no repository ${fullName(source)} for this app.`, 404);
  return configIn(source, own, shared);
}

export async function configIn(
  source: GithubRepository,
  own: WithConfig,
  shared: WithConfig | null,
): Promise<ConfigInForce> {
  const sharedSource = { ...source, repo: ORGANISATION_REPOSITORY };
  const [repository, organisation] = await Promise.all([
    configFile(source, own, CONFIG_PATH),
    configFile(sharedSource, shared, `${fullName(sharedSource)}:${CONFIG_PATH}`),
  ]);
  return {
    visibility: own.visibility,
    isOrganisationHidden: shared !== null && hasMoreReaders(own.visibility, shared.visibility),
    organisation,
    repository,
    isOrganisationRepository: source.repo === ORGANISATION_REPOSITORY,
  };
}

async function configFile(
  source: GithubRepository,
  found: WithConfig | null,
  file: string,
): Promise<ConfigFile | undefined> {
  if (!found?.config) return undefined;
  const { oid, byteSize, text } = found.config;
  if (byteSize === undefined) return { file, content: { unreadable: 'it is not a file' } };
  return { file, content: await exactContent(source, { id: oid, size: byteSize }, text) };
}
