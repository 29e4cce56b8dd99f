import type { Span } from './source.js';

export interface HclFile {
  readonly body: Body;
  /** Every `#`, `//` and block comment, in order. */
  readonly comments: readonly Span[];
}

export interface Body {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

/** Spans `name = value`. */
export interface Attribute extends Span {
  readonly name: string;
  readonly value: Expression;
}

/** Spans from its type to its closing brace. */
export interface Block extends Span {
  readonly type: string;
  readonly labels: readonly string[];
  /** Where the type and labels end. */
  readonly headerEnd: number;
  readonly body: Body;
}

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

/** Spans `key = value`. A bare name as a key is a `string` node; `(name)` stays a `variable`. */
export interface ObjectItem extends Span {
  readonly key: Expression;
  readonly value: Expression;
}

interface Loop {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

interface Nodes {
  null: object;
  bool: { readonly value: boolean };
  /** As written, since Terraform's numbers are wider than a double. */
  number: { readonly text: string };
  /** A quoted string or heredoc without interpolation, or the text between interpolations. Escapes are decoded. */
  string: { readonly value: string };
  /** Parts joined as text. Strip markers and heredoc indentation are already applied. */
  template: { readonly parts: readonly Expression[] };
  /** `"${inner}"`, which gives the inner value as it is. */
  interpolation: { readonly inner: Expression };
  /** `%{ for }`. `%{ if }` is a `conditional` between two templates. */
  templateFor: Loop & { readonly body: Expression };
  tuple: { readonly items: readonly Expression[] };
  object: { readonly items: readonly ObjectItem[] };
  variable: { readonly name: string };
  attribute: { readonly object: Expression; readonly name: string };
  /** Also the legacy `list.0`. */
  index: { readonly collection: Expression; readonly key: Expression };
  /** `each` is the traversal applied to every element, and starts from a `splatItem`. */
  splat: { readonly collection: Expression; readonly each: Expression };
  splatItem: object;
  /** A provider function's name keeps its `provider::aws::` prefix. */
  call: { readonly name: string; readonly args: readonly Expression[]; readonly expandsLast: boolean };
  unary: { readonly operator: '!' | '-'; readonly operand: Expression };
  binary: { readonly operator: BinaryOperator; readonly left: Expression; readonly right: Expression };
  conditional: { readonly condition: Expression; readonly whenTrue: Expression; readonly whenFalse: Expression };
  /** Makes an object when it has a `key`, else a tuple. */
  for: Loop & {
    readonly key: Expression | undefined;
    readonly value: Expression;
    readonly condition: Expression | undefined;
    readonly groups: boolean;
  };
}

export type Expression<Kind extends keyof Nodes = keyof Nodes> = {
  [K in Kind]: Span & { readonly kind: K } & Nodes[K];
}[Kind];
