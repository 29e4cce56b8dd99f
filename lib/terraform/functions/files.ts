import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type Picomatch from 'picomatch';
import type { Source } from '../../hcl/source.js';
import { lazyPackage } from '../../lazy.js';
import { setValue } from '../values/sets.js';
import { normalized } from '../values/text.js';
import { BOOL, setOf, STRING } from '../values/type.js';
import type { StringValue, UnknownValue, Value } from '../values/value.js';
import { type Builtins, type Call, undecided } from './call.js';
import { onStrings } from './strings.js';

const picomatch = lazyPackage<typeof Picomatch>('picomatch');

/** Why a path could not be read names the path, which must not be shown if it is sensitive. */
function unreadable(call: Call, cause: UnknownValue): never {
  return undecided(call.argument(0).sensitive ? 'it reads a file whose path is sensitive' : cause);
}

export function sourceOf(call: Call): Source {
  const source = call.context.scope.files.read(call.string(0));
  return 'kind' in source ? unreadable(call, source) : source;
}

export function bytesOf(call: Call): Uint8Array {
  const bytes = call.context.scope.files.bytes(call.string(0));
  if ('kind' in bytes) return unreadable(call, bytes);
  call.spend(bytes.length >> 6);
  return bytes;
}

function contentOf(source: Source, call: Call): StringValue {
  const span = { source, start: 0, end: source.text.length };
  return { kind: 'string', value: normalized(source.text), origin: { role: 'literal', span, inputs: [call.origin] } };
}

function filebase64(call: Call): Value {
  const bytes = bytesOf(call);
  const encoded = isUtf8(bytes) ? ({ format: 'base64', value: contentOf(sourceOf(call), call) } as const) : undefined;
  return { kind: 'string', value: Buffer.from(bytes).toString('base64'), encoded };
}

function fileset(call: Call): Value {
  const pattern = posix.normalize(call.string(1)).replace(/^\//, '');
  // Only the folder that the pattern's fixed start names need be listed.
  const base = /^(?:[^*?[{\\/]*\/)*/.exec(pattern)?.[0] ?? '';
  const paths = call.context.scope.files.list(posix.join(call.string(0) || '.', base).replace(/(?<=.)\/$/, ''));
  if ('kind' in paths) return unreadable(call, paths);
  call.spend(paths.length * 2);
  const matches = picomatch()(pattern.slice(base.length) || '.', { dot: true, noextglob: true, nonegate: true });
  return setValue(call.madeList(paths.filter((path) => matches(path)).map((path) => base + path)).items, STRING);
}

const withoutEndSlashes = (path: string): string => posix.normalize(path).replace(/(?<=.)\/$/, '');

export const fileFunctions: Builtins = {
  basename: onStrings(1, (path) => posix.basename(path) || (path ? '/' : '.')),
  dirname: onStrings(1, (path) => withoutEndSlashes(path.slice(0, path.lastIndexOf('/') + 1))),
  file: { takes: 1, gives: STRING, run: (call) => contentOf(sourceOf(call), call) },
  filebase64: { takes: 1, gives: STRING, run: filebase64 },
  fileexists: {
    takes: 1,
    gives: BOOL,
    run(call) {
      const exists = call.context.scope.files.exists(call.string(0));
      return typeof exists === 'boolean' ? exists : unreadable(call, exists);
    },
  },
  fileset: { takes: 2, gives: setOf(STRING), run: fileset },
};
