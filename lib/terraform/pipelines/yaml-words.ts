// A pipeline's YAML as maps, lists and words, each of which knows where it is written.
import type * as Yaml from 'yaml';
import { Source, type Span } from '../../hcl/source.js';
import { lazyPackage, oncePer } from '../../lazy.js';
import type { Word } from '../assignments.js';
import type { Revision } from '../files/revision.js';
import type { Store } from '../files/store.js';
import { Memo } from '../modules/memo.js';

const yaml = lazyPackage<typeof Yaml>('yaml');

/** Projects and workflows are commonly written as aliases of one template, many more than the library's default. */
const MAX_ALIASES = 10_000;

class Scalar implements Word {
  constructor(
    readonly text: string,
    readonly span: Span,
  ) {}
}

export const child = (node: unknown, name: string): unknown => (node instanceof Map ? node.get(name) : undefined);

export const itemsInList = (node: unknown): unknown[] => (Array.isArray(node) ? node : []);

export const entriesOf = (node: unknown): [string, unknown][] =>
  node instanceof Map ? [...(node as Map<unknown, unknown>)].map(([key, value]) => [String(key), value]) : [];

export const scalarIn = (node: unknown): Word | undefined => (node instanceof Scalar ? node : undefined);

/** Nothing for a collection, or for a value that is left empty. */
export const wordIn = (node: unknown): Word | undefined => (node instanceof Scalar && node.text ? node : undefined);

export function readYaml(source: Source): { readonly top: unknown } | { readonly invalidAtLine: number } {
  const document = yaml().parseDocument(source.text, { merge: true, logLevel: 'error', prettyErrors: false });
  const [error] = document.errors;
  if (error) return { invalidAtLine: source.position(error.pos[0]).line };
  yaml().visit(document, {
    Scalar(key, node) {
      const [start = 0, end = 0] = node.range ?? [];
      if (key !== 'key')
        node.value = new Scalar(node.value === null ? '' : (node.source ?? ''), { source, start, end });
    },
  });
  try {
    return { top: document.toJS({ mapAsMap: true, maxAliasCount: MAX_ALIASES }) };
  } catch {
    // An alias leads nowhere, or to too much.
    return { invalidAtLine: 1 };
  }
}

/** The base and the head mostly have the same files. */
const documents = oncePer<Store, Memo<unknown>>(() => new Memo());

/** Nothing for a file that is not there, or not valid. */
export function yamlAt(revision: Revision, path: string): unknown {
  return documents(revision.store).get(`${revision.tree.get(path)?.id ?? ''} ${path}`, () => {
    const source = revision.source(path);
    const document = source instanceof Source ? readYaml(source) : {};
    return 'top' in document ? document.top : undefined;
  });
}
