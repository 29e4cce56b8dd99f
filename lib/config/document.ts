import type * as Yaml from 'yaml';
import { lazyPackage } from '../lazy.js';
import { code, oneLine } from '../prose.js';

const yaml = lazyPackage<typeof Yaml>('yaml');

const MAX_CHARACTERS = 256 * 1024;
const MAX_VALUES = 50_000;
const MAX_DEPTH = 16;

/** Something to say about a line of a file. */
export interface Remark {
  readonly line: number;
  readonly message: string;
}

/** A YAML value with its aliases expanded, and where it was written. */
export interface YamlNode {
  /** As plain data. */
  readonly value: unknown;
  readonly line: number;
  /** The line of its key, where it has one. */
  readonly keyLine: number;
  /** Completes "but is …". */
  readonly found: () => string;
  /** By key, or by position in a list. */
  readonly children?: ReadonlyMap<unknown, YamlNode>;
  /** A scalar as it is spelt. */
  readonly text?: string;
}

export interface ConfigDocument {
  readonly top: YamlNode;
  readonly repeatedKeys: readonly Remark[];
}

/** The node that the keys lead to, or the last one on the way that exists. */
export const nodeAt = (top: YamlNode, keys: readonly unknown[]): YamlNode =>
  keys.reduce<YamlNode>((node, key) => node.children?.get(key) ?? node, top);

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

export function readDocument(text: string): ConfigDocument {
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
  if (cause === 'BLOCK_AS_IMPLICIT_KEY' && message.startsWith('Nested')) return 'a value that holds `: ` needs quotes';
  if (cause === 'RESOURCE_EXHAUSTION') return 'it is nested too deeply';
  return oneLine(message.charAt(0).toLowerCase() + message.slice(1, 200));
}

function expand(top: Yaml.ParsedNode | null, lineAt: (offset: number) => number): ConfigDocument {
  const { isAlias, isMap, isScalar } = yaml();
  const anchors = new Map<string, Yaml.ParsedNode>();
  const repeatedKeys: Remark[] = [];
  let values = 0;

  function visit(node: Yaml.ParsedNode | null, parentLine: number, depth: number): YamlNode {
    if (node === null) return { value: null, line: parentLine, keyLine: parentLine, found: () => 'empty' };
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

    const place = { line, keyLine: line };
    if (isScalar(node)) {
      // YAML takes `! a` for the text `a`, which would turn a condition round.
      if (node.tag === '!') throw new DocumentError(line, 'A value that starts with `!` needs quotes.');
      if (node.value === null) return visit(null, line, depth);
      return { ...place, value: node.value, text: node.source, found: () => code(node.source) };
    }
    if (!isMap(node)) {
      const items = node.items.map((item) => visit(item, line, depth + 1));
      return {
        ...place,
        value: items.map(({ value }) => value),
        children: new Map(items.entries()),
        found: () => 'a list',
      };
    }
    const children = new Map<string, YamlNode>();
    for (const pair of node.items) {
      const { text: key, line: keyLine } = visit(pair.key, line, depth + 1);
      if (key === undefined) throw new DocumentError(keyLine, 'A key must be a word.');
      const child = visit(pair.value, keyLine, depth + 1);
      const earlier = children.get(key)?.keyLine;
      if (earlier) repeatedKeys.push({ line: keyLine, message: `${code(key)} is already set on line ${earlier}.` });
      else children.set(key, { ...child, keyLine });
    }
    const value = Object.fromEntries([...children].map(([key, child]) => [key, child.value]));
    return { ...place, value, children, found: () => 'a mapping' };
  }

  return { top: visit(top, 1, 0), repeatedKeys };
}
