import type * as Yaml from 'yaml';
import type { Span } from '../../hcl/source.js';
import { oncePer } from '../../lazy.js';
import type { Scope } from '../expressions/scope.js';
import { type Budget, checkValueDepth } from '../limits.js';
import { outOf } from '../values/derive.js';
import type { Text } from '../values/text.js';
import type { Value } from '../values/value.js';
import { tupleValue } from '../values/value.js';
import { type Builtins, undecided } from './call.js';
import { decodedOrUnknown, malformed } from './decoding.js';
import { encoder, rememberedIn } from './encoded.js';
import { draftYaml } from './yaml-draft.js';
import { encodeYaml } from './yaml-encode.js';
import { yaml, YamlReader } from './yaml-reader.js';

/** Parsing a token takes as long as this many steps. */
const TOKEN_STEPS = 12;
const DOCUMENT_STEPS = 200;

/** Terraform lets brackets and quotes run on over lines that are not indented. */
const LENIENT_IN_TERRAFORM = new Set(['BAD_INDENT', 'MISSING_CHAR', 'TAB_AS_INDENT']);

const parsed = oncePer<Budget, Map<string, readonly Yaml.Document.Parsed[]>>(() => new Map());

function parse(text: string, budget: Budget): readonly Yaml.Document.Parsed[] {
  let documents = parsed(budget).get(text);
  if (documents) return documents;
  budget.spend(DOCUMENT_STEPS + (text.length >> 4));
  for (const tokens = /[\n,[{?]|[:-]\s/g; tokens.test(text);) budget.spend(TOKEN_STEPS);
  documents = yaml().parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  parsed(budget).set(text, documents);
  return documents;
}

function readDocuments(text: Text, at: Span, budget: Budget): Value[] {
  const remembered = rememberedIn(text, ['json', 'yaml'], at);
  if (remembered) return [remembered];
  const { draft, lineGaps } = draftYaml(text, at);
  const documents = parse(draft.whole.value, budget);
  if (documents.length === 0 && text.kind === 'unknown') return malformed(text, 'YAML');
  budget.spend(documents.length * lineGaps.length);
  return documents.map(({ contents, errors }, index) => {
    if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) checkValueDepth(Infinity);
    if (errors.some(({ code }) => LENIENT_IN_TERRAFORM.has(code))) undecided('its YAML is not indented as it must be');
    if (errors.length > 0) return malformed(text, 'YAML');
    const [from, to] = [index > 0 ? (documents[index]?.range[0] ?? 0) : 0, documents[index + 1]?.range[0] ?? Infinity];
    return new YamlReader(draft, budget).read(
      contents,
      lineGaps.filter(({ start }) => start >= from && start < to),
    );
  });
}

function readYaml(text: Text, at: Span, budget: Budget): Value {
  const [document, surplus] = readDocuments(text, at, budget);
  return document && !surplus ? document : malformed(text, 'YAML');
}

/** The value of one YAML document, which may have gaps. Unknown if it is not valid. */
export const decodeYaml = (text: Value, at: Span, { budget }: Pick<Scope, 'budget'>): Value =>
  decodedOrUnknown(text, at, (document) => readYaml(document, at, budget));

/** The values of the documents of a YAML stream. Undefined if it is not valid, or not known. */
export function decodeYamlDocuments(text: Value, at: Span, { budget }: Pick<Scope, 'budget'>): Value[] | undefined {
  const all = decodedOrUnknown(text, at, (stream) => tupleValue(readDocuments(stream, at, budget)));
  return all.kind === 'tuple' ? all.items.map((document) => outOf(all, document)) : undefined;
}

export const yamlFunctions: Builtins = {
  yamldecode: { takes: 1, run: (call) => readYaml(call.text(0), call.span, call.context.scope.budget) },
  yamlencode: encoder('yaml', encodeYaml),
};
