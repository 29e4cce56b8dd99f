import { groupBy } from '../../grouping.js';
import type { Block, HclFile } from '../../hcl/ast.js';
import { sourceText, type Source } from '../../hcl/source.js';
import { constraintsIn, type Constraint } from './constraints.js';
import { outsidePathsIn, readsIn, type FileRead, type OutsidePath } from './reads.js';
import { attributeOf, isDeclaredSensitive, literalOf, releaseNotedAfter } from './syntax.js';

export interface ParsedFile extends HclFile {
  readonly source: Source;
}

/** Why a file has no syntax tree. The reason completes "it was not read because …". */
export interface Unreadable {
  readonly unreadable: string;
  /** Our reader rejected it; whether that is the file's fault is for HashiCorp's parser to say. */
  readonly rejectedAtLine?: number | undefined;
  readonly isPastLimit?: boolean | undefined;
}

export interface CallOutline {
  readonly name: string;
  readonly source: string | undefined;
  readonly version: string | undefined;
  readonly notedRelease: string | undefined;
  readonly line: number;
  /** It is given arguments that look like they describe node pools. */
  readonly mayShapePools: boolean;
  /** How many instances its `count` or `for_each` makes, as far as the text says. */
  readonly instances: 'none' | 'one' | 'any';
}

/** The little that the index keeps of a file. */
export interface Outline {
  readonly failure?: Unreadable | undefined;
  readonly resourceTypes: readonly string[];
  readonly calls: readonly CallOutline[];
  readonly variableNames: readonly string[];
  readonly variables: readonly {
    readonly name: string;
    readonly isRequired: boolean;
    readonly isSensitive: boolean;
  }[];
  /** In a var file. */
  readonly assignments: readonly { readonly name: string; readonly mayShapePools: boolean }[];
  readonly reads: readonly FileRead[];
  readonly outsidePaths: readonly OutsidePath[];
  /** Runs happen on a service that keeps variables of its own. */
  readonly runsRemotely: boolean;
  /** It says where its state is kept, which only a root does. */
  readonly keepsState: boolean;
  /** It has a backend, be it empty, or configures a provider, as few modules but roots do. */
  readonly looksLikeRoot: boolean;
  readonly mentionsPoolguard: boolean;
  readonly mentionsWorkspace: boolean;
  /** It may call a function whose result is new in every run. */
  readonly mentionsVolatile: boolean;
  readonly constraints: readonly Constraint[];
}

const NONE: readonly never[] = [];

const EMPTY_OUTLINE: Outline = {
  resourceTypes: [],
  calls: [],
  variableNames: [],
  variables: [],
  assignments: [],
  reads: [],
  outsidePaths: [],
  runsRemotely: false,
  keepsState: false,
  looksLikeRoot: false,
  mentionsPoolguard: false,
  mentionsWorkspace: false,
  mentionsVolatile: false,
  constraints: [],
};

const POOL_WORDS =
  /(node|agent|machine|worker|windows|linux)_?(pool|group)s?(_\w+)?"?\s*(=|:\s*[[{]|$)|\b(os_sku|ami_type)\b/i;

export function outlineOf({ body, source }: ParsedFile): Outline {
  const byType = groupBy(body.blocks, ({ type }) => type);
  const blocksOf = (type: string): readonly Block[] => byType.get(type) ?? [];
  const label = ({ labels }: Block) => labels[0] ?? '';
  const variables = copyOf(
    blocksOf('variable').map((block) => ({
      name: label(block),
      isRequired: !attributeOf(block.body, 'default'),
      isSensitive: isDeclaredSensitive(block),
    })),
  );
  return {
    resourceTypes: copyOf([...new Set(blocksOf('resource').map(label))]),
    calls: copyOf(
      blocksOf('module').map((block) => ({
        name: label(block),
        source: literalOf(block.body, 'source'),
        version: literalOf(block.body, 'version'),
        notedRelease: releaseNotedAfter(attributeOf(block.body, 'source')),
        line: source.position(block.start).line,
        instances: instancesOf(block),
        mayShapePools: block.body.attributes.some((line) => POOL_WORDS.test(sourceText(line))),
      })),
    ),
    variableNames: variables.map(({ name }) => name),
    variables,
    assignments: copyOf(
      body.attributes.map((line) => ({ name: line.name, mayShapePools: POOL_WORDS.test(sourceText(line)) })),
    ),
    reads: copyOf(readsIn(body, source)),
    outsidePaths: copyOf(outsidePathsIn(source)),
    runsRemotely: blocksOf('terraform').some((block) => block.body.blocks.some(isRemoteBackend)),
    keepsState: blocksOf('terraform').some((block) => block.body.blocks.some(isFilledBackend)),
    looksLikeRoot:
      blocksOf('provider').some(
        (block) => block.body.attributes.some(({ name }) => name !== 'alias') || block.body.blocks.length > 0,
      ) || blocksOf('terraform').some((block) => block.body.blocks.some(isBackend)),
    mentionsPoolguard: /poolguard/i.test(source.text),
    mentionsWorkspace: source.text.includes('terraform.workspace'),
    mentionsVolatile: /\b(timestamp|uuid|bcrypt)\(/.test(source.text),
    constraints: copyOf(constraintsIn(body)),
  };
}

/**
 * A slice of a string keeps all of it alive, and the index outlives a file's text. JSON takes a fraction of the time
 * of `structuredClone`.
 */
const copyOf = <T>(items: readonly T[]): readonly T[] =>
  items.length === 0 ? NONE : (JSON.parse(JSON.stringify(items)) as T[]);

/** The variables that a var file sets, going by the starts of its lines. */
export const namesSetIn = ({ text }: Source): string[] => text.match(/^[\w-]+(?=[ \t]*=)/gm) ?? [];

/** A var file that does not parse still shows what it means to set, and so which root it is for. */
export function outlineOfFailure(failure: Unreadable, varFile: Source | undefined): Outline {
  const names = varFile ? namesSetIn(varFile) : [];
  return {
    ...EMPTY_OUTLINE,
    failure,
    assignments: names.map((name) => ({ name, mayShapePools: POOL_WORDS.test(name) })),
  };
}

function instancesOf({ body }: Block): CallOutline['instances'] {
  const repetition = attributeOf(body, 'count') ?? attributeOf(body, 'for_each');
  if (!repetition) return 'one';
  return /^("?0"?|\{\}|\[\]|toset\(\[\]\))$/.test(sourceText(repetition.value).replace(/\s/g, '')) ? 'none' : 'any';
}

const isBackend = ({ type }: Block) => type === 'backend' || type === 'cloud';

/** Terragrunt's modules have an empty one, for it to fill in. */
const isFilledBackend = (block: Block) => isBackend(block) && block.body.attributes.length > 0;

const isRemoteBackend = ({ type, labels }: Block) => type === 'cloud' || (type === 'backend' && labels[0] === 'remote');
