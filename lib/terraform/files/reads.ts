// The files that a configuration may read, as far as its text says.
import type { Body, Expression } from '../../hcl/ast.js';
import { sourceText, type Source } from '../../hcl/source.js';
import { walkBody } from '../../hcl/walk.js';

/** A call of `file` or one of its siblings. */
export interface FileRead {
  /** Where the path starts: at the module's folder, at the root's, or at something computed. */
  readonly from: 'module' | 'root' | 'anywhere';
  readonly prefix: string;
  /** The known end of the file's name. Nothing when the prefix is the whole path. */
  readonly suffix: string | undefined;
  /** What it reads is rendered, and so may read files of its own. */
  readonly isTemplate: boolean;
}

const FILE_FUNCTION = /^(core::)?(templatefile|file(|set|exists|base64|md5|sha1|(base64)?sha(256|512)))$/;

export const mayReadFiles = ({ text }: Source): boolean => /file\w{0,12}\s*\(/.test(text);

/** False only where `readsIn` finds none. */
export const mayHaveReads = (source: Source): boolean => mayReadFiles(source) || source.text.includes('templatestring');

const ANY_READ: FileRead = { from: 'anywhere', prefix: '', suffix: '', isTemplate: false };

function readOf(path: Expression): Omit<FileRead, 'isTemplate'> {
  const parts = path.kind === 'template' ? path.parts : [path.kind === 'interpolation' ? path.inner : path];
  const [first, second, last] = [parts[0], parts[1], parts.at(-1)];
  const end = last?.kind === 'string' ? last.value.replace(/^.*[/\\]/s, '') : '';
  const after = (known: number) => (parts.length > known ? end : undefined);
  if (first?.kind === 'string') return { from: 'root', prefix: first.value, suffix: after(1) };
  if (first?.kind !== 'attribute' || first.object.kind !== 'variable' || first.object.name !== 'path')
    return { from: 'anywhere', prefix: '', suffix: end };
  const from = first.name === 'module' ? 'module' : 'root';
  return second?.kind === 'string'
    ? { from, prefix: `.${second.value}`, suffix: after(2) }
    : { from, prefix: './', suffix: end };
}

export function readsIn(body: Body, source: Source): FileRead[] {
  const reads: FileRead[] = [];
  if (source.text.includes('templatestring')) reads.push(ANY_READ);
  if (!mayReadFiles(source)) return reads;
  walkBody(body, (node) => {
    if (node.kind !== 'call' || !FILE_FUNCTION.test(node.name) || !node.args[0]) return;
    const read = { ...readOf(node.args[0]), isTemplate: node.name.endsWith('templatefile') };
    const pattern = node.name.endsWith('fileset') ? node.args[1] : undefined;
    // The pattern of `fileset` may climb out of its folder.
    if (pattern) reads.push(sourceText(pattern).includes('..') ? ANY_READ : { ...read, suffix: '' });
    else reads.push(read);
  });
  return reads;
}

const CLIMB = /\.\.\/|\(\)\}\//;
const NO_DATA_PATH = /^\s*(#|\/\/|"?(source|config_path)"?\s*[=:])/;
const CLIMBING_PATH = /(?:\.\.\/|get_\w+\(\)\}\/)+([\w./-]*)(?:\$\{[^${}]*\}([\w./-]*))*/g;

/** A path that leaves its folder: `../../data/${name}.yaml` has `data/` after its climb, and ends in `.yaml`. */
export interface OutsidePath {
  readonly afterClimb: string;
  readonly suffix: string;
}

export function outsidePathsIn({ text }: Source): OutsidePath[] {
  if (!CLIMB.test(text)) return [];
  return text
    .split('\n')
    .filter((line) => CLIMB.test(line) && !NO_DATA_PATH.test(line))
    .flatMap((line) => [...line.matchAll(CLIMBING_PATH)])
    .map(([, afterClimb = '', end = '']) => ({ afterClimb, suffix: /\.\w+$/.exec(end)?.[0] ?? '' }));
}
