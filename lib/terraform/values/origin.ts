import type { Span } from '../../hcl/source.js';

/** A resource, data source or module call instance, as far as a reference needs to know it. */
export interface Addressable {
  readonly address: string;
}

export type OriginKind =
  /** Written out here: a scalar, or the brackets of a collection. Also a node of a decoded YAML or JSON file. */
  | 'literal'
  /** Computed here, or picked out of a collection here. */
  | 'expression'
  /** An argument of a block or module call, or a line of a var file. */
  | 'argument'
  /** Not written, in the block or object that the span points at. */
  | 'absent'
  | 'variable'
  /** The default of a variable. */
  | 'default'
  | 'local'
  | 'output'
  /** An attribute of a resource, data source or registry module. */
  | 'reference';

/**
 * One step of the way that a value came. Steps are shared between values, cost one small object each, and are
 * followed only for a finding.
 */
export interface Origin {
  readonly role: OriginKind;
  readonly span: Span;
  /** The argument, variable, local, output or attribute. On an `expression`: the key taken from its unknown first input. */
  readonly name?: string | undefined;
  /** The step before, when this one passed the value on as it was (or only converted its type). */
  readonly from?: Origin | undefined;
  /** What else shaped or selected the value: operands, conditions, keys, the collection that it was taken from. */
  readonly inputs?: readonly Origin[] | undefined;
  /** On a `reference`: what it refers to. */
  readonly target?: Addressable | undefined;
  /** Why the value may be another where Terraform runs, as for a default that a pipeline probably overrides. */
  readonly doubt?: string | undefined;
}

/** The steps that passed the value on unchanged, from its use back to where it was written or computed. */
export function* passage(origin: Origin | undefined): Generator<Origin> {
  for (let step = origin; step; step = step.from) yield step;
}

/** The last of `passage`: where the value was written or computed. */
export function firstStepOf(origin: Origin | undefined): Origin | undefined {
  let step = origin;
  while (step?.from) step = step.from;
  return step;
}

/** Every step that had a part in the values, nearest first, each once. */
export function* ancestry(origins: Iterable<Origin | undefined>): Generator<Origin> {
  const seen = new Set<Origin>();
  for (const origin of origins) if (origin) seen.add(origin);
  // A Set also iterates over what is added meanwhile.
  for (const step of seen) {
    yield step;
    if (step.from) seen.add(step.from);
    for (const input of step.inputs ?? []) seen.add(input);
  }
}
