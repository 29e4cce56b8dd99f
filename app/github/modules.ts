// Remote modules: read through the API, from the bot's own host alone.
import picomatch from 'picomatch';
import { code, newestAllowed, parseSource, publishedAt, type GitLocation, type ModuleNeed } from '../../lib/engine.js';
import type { CacheById } from './cache.js';
import { hasStatus } from './errors.js';
import { fullName, queryRepository, type GithubRepository } from './repository.js';
import { hasMoreReaders, type Visibility } from './visibility.js';

/** Who asks for a module, and so who will see what is said about it. */
interface ModuleAccess {
  readonly caller: GithubRepository;
  readonly callerVisibility: Visibility;
  /** `OWNER/NAME` globs, from the organisation's config. */
  readonly allowedModules: readonly string[];
  readonly webUrl: string;
  /** The commit that a public registry's module and version led to in an earlier job. */
  readonly releases: CacheById<string>;
}

type LocatedModule =
  | { readonly repository: GithubRepository; readonly sha: string; readonly folder: string }
  | { readonly unavailable: string };

interface GitObject {
  readonly __typename: string;
  readonly oid: string;
  readonly target?: GitObject;
}

const MAX_LOOKUPS = 300;
/** Of the public registry, for one job. Any pull request can name them, so more are passed over and fail nothing. */
const MAX_PUBLISHED = 40;
const NAME = /^(?!\.\.?$)[\w.-]+$/;
/** What git allows in a ref's name, which leaves out the operators of a revision such as `main~3` or `main:path`. */
const REF = /^(?!.*(\.\.|@\{))[^\p{Cc} ~^:?*[\\]+$/u;
const PEELED = '__typename oid ... on Tag { target { __typename oid ... on Tag { target { __typename oid } } } }';

/** One wording for a repository that is missing and for one that is withheld: the difference is itself private. */
const OUT_OF_REACH = {
  unavailable:
    'its repository does not exist or may not be read from here. A private module is read only for a private repository of the same installation, when the base branch already uses it or the organisation lists it under `allowed-modules`. An internal repository needs that listing',
};

const FROM_THE_COMMAND_LINE = '`poolguard check --fetch-modules` reads it with your own git';

/** Whether a need is for a module of the public registry that the configuration does not map. */
export const isPublished = ({ git, submodule, source }: ModuleNeed): boolean =>
  !git && !submodule && publishedAt(parseSource(source)) !== undefined;

/** Finds the commit that a module's source names, for one job. */
export class ModuleLocator {
  readonly #visibilities = new Map<string, Promise<Visibility | undefined>>();
  readonly #tags = new Map<string, Promise<string[]>>();
  readonly #commits = new Map<string, Promise<string | undefined>>();
  readonly #published = new Set<string>();
  readonly #isAllowed: (name: string) => boolean;

  constructor(private readonly access: ModuleAccess) {
    this.#isAllowed = picomatch([...access.allowedModules], { nocase: true, dot: true });
  }

  async locate(need: ModuleNeed): Promise<LocatedModule> {
    const published = isPublished(need) ? publishedAt(parseSource(need.source)) : undefined;
    if (published && this.#isOwnHost(published)) return this.#locatePublished(published, need);

    const git = need.submodule ? this.#locationOf(need.source, need.submodule.commit) : need.git;
    if (!git && need.submodule) return { unavailable: 'its URL names no repository on this GitHub host' };
    if (!git)
      return {
        unavailable:
          'it is not in a repository on this GitHub host. If it is, map it under `modules` in the configuration',
      };
    if (!this.#isOwnHost(git))
      return { unavailable: `it is on another host, and poolguard contacts only its own. ${FROM_THE_COMMAND_LINE}` };
    if (!NAME.test(git.owner) || !NAME.test(git.repository)) return OUT_OF_REACH;

    const repository = { octokit: this.access.caller.octokit, owner: git.owner, repo: git.repository };
    if (!(await this.#mayRead(repository, need))) return OUT_OF_REACH;

    // Terraform takes the newest version that fits from a registry, and the default branch from git without a ref.
    return git.host === undefined
      ? this.#atVersion(repository, need, git)
      : this.#atRef(repository, git.ref ?? 'HEAD', git);
  }

  async #locatePublished(git: GitLocation, need: ModuleNeed): Promise<LocatedModule> {
    if (need.seemsUnrelated) return { unavailable: 'neither its name nor its inputs speak of clusters or pools' };
    const repository = { octokit: this.access.caller.octokit, owner: git.owner, repo: git.repository };
    const key = `${fullName(repository)} ${need.version ?? ''}`;
    if (!this.#published.has(key) && this.#published.size === MAX_PUBLISHED)
      return {
        unavailable: `one check reads at most ${MAX_PUBLISHED} modules of the public registry. ${FROM_THE_COMMAND_LINE}`,
      };
    this.#published.add(key);

    const sha = this.access.releases.get(key);
    if (sha) return { repository, sha, folder: git.folder };
    if ((await this.#visibilityOf(repository)) !== 'PUBLIC')
      return {
        unavailable: `there is no public repository ${code(fullName(repository))}. If it has another name, map it under \`modules\` in the configuration`,
      };
    const located = await this.#atVersion(repository, need, git);
    if ('sha' in located) this.access.releases.set(key, located.sha);
    return located;
  }

  async #atVersion(repository: GithubRepository, { version }: ModuleNeed, git: GitLocation): Promise<LocatedModule> {
    const tag = newestAllowed(await this.#tagsOf(repository), version);
    if (tag === undefined)
      return { unavailable: `its repository has no tag for the version ${code(version ?? 'latest')}` };
    return this.#atRef(repository, `refs/tags/${tag}`, git);
  }

  async #atRef(repository: GithubRepository, ref: string, { folder }: GitLocation): Promise<LocatedModule> {
    const sha = REF.test(ref) ? await this.#commitOf(repository, ref) : undefined;
    return sha ? { repository, sha, folder } : { unavailable: `its repository has no ref ${code(ref)}` };
  }

  /** A submodule's URL may be relative to that of the repository which has it. */
  #locationOf(url: string, commit: string): GitLocation | undefined {
    const { webUrl, caller } = this.access;
    const whole = /^\.\.?\//.test(url) ? new URL(url, `${new URL(webUrl).origin}/${fullName(caller)}/`).href : url;
    const source = parseSource(`git::${whole.replace(/^git:\/\//, 'https://')}`);
    return source.kind === 'git' ? { ...source, ref: commit, folder: '.' } : undefined;
  }

  #isOwnHost({ host }: GitLocation): boolean {
    // Without the port, which differs between SSH and HTTPS.
    const name = host?.toLowerCase().replace(/:\d+$/, '');
    return name === undefined || name === new URL(this.access.webUrl).hostname;
  }

  async #mayRead(repository: GithubRepository, { isUsedByBase }: ModuleNeed): Promise<boolean> {
    const { caller, callerVisibility } = this.access;
    const name = fullName(repository);
    if (name.toLowerCase() === fullName(caller).toLowerCase()) return true;

    const visibility = await this.#visibilityOf(repository);
    if (visibility === 'PUBLIC') return true;
    if (visibility === undefined || callerVisibility === 'PUBLIC') return false;
    // A finding quotes the module, so only the organisation can show it to more people than can read it.
    return this.#isAllowed(name) || (isUsedByBase && !hasMoreReaders(callerVisibility, visibility));
  }

  /** Nothing for one that is out of reach: the token reaches no private repository outside the installation. */
  #visibilityOf(repository: GithubRepository): Promise<Visibility | undefined> {
    return this.#once(this.#visibilities, fullName(repository).toLowerCase(), async () => {
      try {
        return (await queryRepository<{ visibility: Visibility }>(repository, 'visibility')).visibility;
      } catch (error) {
        if (hasStatus(error, 403, 404)) return undefined;
        throw error;
      }
    });
  }

  #tagsOf(repository: GithubRepository): Promise<string[]> {
    const { octokit, owner, repo } = repository;
    return this.#once(this.#tags, fullName(repository), async () => {
      try {
        const refs = await octokit.paginate(octokit.rest.git.listMatchingRefs, { owner, repo, ref: 'tags' });
        return refs.map(({ ref }) => ref.replace('refs/tags/', ''));
      } catch (error) {
        // An empty repository.
        if (hasStatus(error, 409)) return [];
        throw error;
      }
    });
  }

  #commitOf(repository: GithubRepository, ref: string): Promise<string | undefined> {
    return this.#once(this.#commits, `${fullName(repository)}:${ref}`, async () => {
      const fields = `object(expression: $ref) { ${PEELED} }`;
      const found = await queryRepository<{ object: GitObject | null }>(repository, fields, { ref: ['String!', ref] });
      let { object } = found;
      while (object?.target) object = object.target;
      return object?.__typename === 'Commit' ? object.oid : undefined;
    });
  }

  #once<T>(answers: Map<string, Promise<T>>, key: string, lookUp: () => Promise<T>): Promise<T> {
    const known = answers.get(key);
    if (known) return known;
    if (answers.size === MAX_LOOKUPS) throw new Error(`The change leads to more than ${MAX_LOOKUPS} remote modules.`);
    const answer = lookUp();
    answers.set(key, answer);
    return answer;
  }
}
