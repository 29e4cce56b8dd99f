import type * as Yaml from 'yaml';
import { lazyPackage } from '../lazy.js';
import { code, oneLine } from '../prose.js';

const yaml = lazyPackage<typeof Yaml>('yaml');

const MAX_CHARACTERS = 256 * 1024;
const MAX_VALUES = 50_000;
const MAX_DEPTH = 16;

/** A YAML value with its aliases expanded, and the line that it was written on. */
export type Node = { readonly line: number } & (
  | { readonly kind: 'empty' }
  | { readonly kind: 'scalar'; readonly text: string; readonly value: unknown }
  | { readonly kind: 'list'; readonly items: readonly Node[] }
  | { readonly kind: 'mapping'; readonly entries: readonly Entry[] }
);

export interface Entry {
  readonly key: string;
  readonly line: number;
  readonly value: Node;
}

/** The text cannot be read as one YAML document of a sane size. */
export class DocumentError extends Error {
  override readonly name = 'DocumentError';

  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export function readDocument(text: string): Node {
  if (text.length > MAX_CHARACTERS) throw new DocumentError(1, `The file is larger than ${MAX_CHARACTERS / 1024} KB.`);
  const lines = new (yaml().LineCounter)();
  // The core schema keeps `off` a word even under `%YAML 1.1`. The library finds repeated keys in quadratic time.
  const options = { lineCounter: lines, schema: 'core', prettyErrors: false, uniqueKeys: false };
  const lastOffset = text.trimEnd().length;
  const lineAt = (offset: number): number => Math.max(1, lines.linePos(Math.min(offset, lastOffset)).line);

  // YAML also ends a line at a lone CR. The library does not, and would take such a file for one long comment.
  const document = yaml().parseDocument(text.replaceAll('\r', '\n'), options);
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw new DocumentError(lineAt(error.pos[0]), `This is not valid YAML: ${describe(error)}.`);
  return expand(document.contents, lineAt);
}

function describe({ code: cause, message }: Yaml.YAMLError): string {
  if (cause === 'MULTIPLE_DOCS') return 'the file holds several documents; remove the `---` between them';
  if (cause === 'TAG_RESOLVE_FAILED') return 'a value that starts with `!` needs quotes';
  if (cause === 'RESOURCE_EXHAUSTION') return 'it is nested too deeply';
  return oneLine(message.charAt(0).toLowerCase() + message.slice(1, 200));
}

function expand(top: Yaml.ParsedNode | null, lineAt: (offset: number) => number): Node {
  const { isAlias, isMap, isScalar } = yaml();
  const anchors = new Map<string, Yaml.ParsedNode>();
  let values = 0;

  function visit(node: Yaml.ParsedNode | null, parentLine: number, depth: number): Node {
    if (node === null) return { kind: 'empty', line: parentLine };
    const line = lineAt(node.range[0]);
    if (++values > MAX_VALUES) {
      throw new DocumentError(line, `The file holds more than ${MAX_VALUES} values, counting what its aliases repeat.`);
    }
    if (depth > MAX_DEPTH) throw new DocumentError(line, 'Values are nested too deeply, or an alias holds itself.');

    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (target) return visit(target, line, depth + 1);
      throw new DocumentError(line, `${code(`*${node.source}`)} is read as a YAML alias. Put a glob in quotes.`);
    }
    const isLatest = node.anchor && node.range[0] >= (anchors.get(node.anchor)?.range[0] ?? 0);
    if (node.anchor && isLatest) anchors.set(node.anchor, node);

    if (isScalar(node)) {
      return node.value === null
        ? { kind: 'empty', line }
        : { kind: 'scalar', line, text: node.source, value: node.value };
    }
    if (!isMap(node)) return { kind: 'list', line, items: node.items.map((item) => visit(item, line, depth + 1)) };
    const entries = node.items.map((pair) => {
      const key = visit(pair.key, line, depth + 1);
      if (key.kind !== 'scalar') throw new DocumentError(key.line, 'A key must be a word.');
      return { key: key.text, line: key.line, value: visit(pair.value, key.line, depth + 1) };
    });
    return { kind: 'mapping', line, entries };
  }

  return visit(top, 1, 0);
}
