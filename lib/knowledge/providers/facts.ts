// The format of the files under knowledge/providers that are generated from provider binaries.

/** What one release says of an argument or block. On a list or set, the limits are those of each item. */
export interface ArgumentFacts {
  readonly type: 'string' | 'number' | 'bool' | 'block' | 'any';
  readonly collection?: 'list' | 'set' | 'map';
  /** The provider or the cloud chooses a value when none is written. */
  readonly computed?: true;
  readonly readOnly?: true;
  /** Of blocks or items. */
  readonly most?: number;
  readonly oneOf?: readonly string[];
  readonly anyCase?: true;
  readonly min?: number;
  readonly max?: number;
  /** Numbers outside the range that are accepted. */
  readonly also?: readonly number[];
  readonly maxLength?: number;
  readonly format?: 'arn' | 'azure-id' | 'cidr';
  /** The other limits say nothing of the empty string. */
  readonly notEmpty?: true;
  /** Paths that may not be written beside it. */
  readonly conflicts?: readonly string[];
}

/** For every value, or only for those listed. A change is listed as `FROM>TO`. */
export type Replacing = true | readonly string[];

/** Which changes to an argument or block make one release replace the resource. */
export interface ChangeFacts {
  readonly set?: Replacing;
  readonly change?: Replacing;
  readonly remove?: Replacing;
  /** What absent stands for. Setting and removing are then changes. */
  readonly default?: string | number | boolean;
  /** When it is removed, the provider keeps what it had. */
  readonly kept?: true;
  readonly anyCase?: true;
  readonly anyOrder?: true;
  /** Adding items does not replace. */
  readonly mayGrow?: true;
}

/** One resource through the releases that were asked. */
export interface ProviderHistory<Facts> {
  /** Oldest first. */
  readonly releases: readonly string[];
  /** By dotted path, and then by the release from which the facts hold, oldest first. `null` ends them. */
  readonly paths: Readonly<Record<string, Readonly<Record<string, Facts | null>>>>;
}
