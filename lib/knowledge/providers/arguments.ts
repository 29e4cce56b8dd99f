// What the releases that a root allows say of a resource's arguments.
import { detached, Recent } from '../../recent.js';
import type { Versions } from '../../resources/index.js';
import { knowledge } from '../file.js';
import { blocksOnly } from './blocks-only.js';
import type { ArgumentFacts, ProviderHistory } from './facts.js';
import { ARGUMENTS } from './files.js';
import { factsAt, providerOfType, witnessesOf, type Witnesses } from './releases.js';

/** Arguments that releases without a build lack, by their source code. */
interface LackRow {
  /** Resource types, or blocks of them as `type.block`. */
  readonly types: readonly string[];
  readonly releases: string;
  /** Each with the argument that takes its place, if one does. */
  readonly arguments: Readonly<Record<string, string | null>>;
  readonly source: string;
}

const lackRows = knowledge<readonly LackRow[]>('providers/lacks');

const lackedIn = (type: string, row: LackRow): [string, string | null][] =>
  row.types
    .filter((place) => `${place}.`.startsWith(`${type}.`))
    .flatMap((place) =>
      Object.entries(row.arguments).map<[string, string | null]>(([path, successor]) => [
        `${place}.${path}`.slice(type.length + 1),
        successor,
      ]),
    );

export const DESCRIBED_TYPES = Object.keys(ARGUMENTS);

const UNHEARD_OF = [undefined];

export class ProviderArguments {
  readonly witnesses: Witnesses;
  readonly #history: ProviderHistory<ArgumentFacts>;
  readonly #lacks: ReadonlyMap<string, string | null>;
  readonly #blocksOnly: readonly string[];
  readonly #said = new Map<string, readonly (ArgumentFacts | undefined)[]>();

  constructor(type: string, history: ProviderHistory<ArgumentFacts>, allowed: Versions) {
    this.#history = history;
    this.#lacks = new Map(lackRows().flatMap((row) => (allowed.always(row.releases) ? lackedIn(type, row) : [])));
    const blocks = Object.entries(blocksOnly()[providerOfType(type)] ?? {});
    this.#blocksOnly = blocks.filter(([, releases]) => allowed.always(releases)).map(([end]) => end);
    this.witnesses = witnessesOf(type, history, allowed);
  }

  /** Each different thing that the witnesses say of a path, the newest last. `undefined` is a witness that lacks it. */
  said(path: string): readonly (ArgumentFacts | undefined)[] {
    const kept = this.#said.get(path);
    if (kept) return kept;
    if (!Object.hasOwn(this.#history.paths, path)) return this.witnesses.releases.length > 0 ? UNHEARD_OF : [];
    const said = [...new Set(this.at(path, this.witnesses.releases.toReversed()))].reverse();
    this.#said.set(detached(path), said);
    return said;
  }

  at(path: string, releases: readonly string[]): (ArgumentFacts | undefined)[] {
    return releases.map((release) => factsAt(this.#history, path, release));
  }

  /** The asked releases whose facts of a path pass a test. */
  releasesWhere(path: string, passes: (facts: ArgumentFacts) => boolean): string[] {
    return this.#history.releases.filter((release) => this.at(path, [release]).some((one) => one && passes(one)));
  }

  /** The names that the newest witness takes beside a path, in the same block. */
  namesBeside(path: string): string[] {
    const block = path.slice(0, path.lastIndexOf('.') + 1);
    const newest = this.witnesses.releases.slice(-1);
    return Object.keys(this.#history.paths)
      .filter((other) => other.startsWith(block) && !other.includes('.', block.length))
      .filter((other) => this.at(other, newest).some((facts) => facts && !facts.readOnly))
      .map((other) => other.slice(block.length));
  }

  /** Every allowed release refuses a value that is assigned to it. */
  takesOnlyBlocks(path: string): boolean {
    return this.#blocksOnly.some((end) => path.endsWith(end));
  }

  /** Set when the source code shows that every allowed release lacks the path. */
  lackedBySource(path: string): { readonly successor: string | undefined } | undefined {
    return this.#lacks.has(path) ? { successor: this.#lacks.get(path) ?? undefined } : undefined;
  }
}

/** Most roots of a repository allow the same releases. */
const recent = new Recent<ProviderArguments>(200);

/** Nothing for a type that no binary was asked about. */
export function providerArguments(type: string, allowed: Versions): ProviderArguments | undefined {
  const history = ARGUMENTS[type]?.();
  return history && recent.obtain(`${type} ${allowed.key}`, () => new ProviderArguments(type, history, allowed));
}
