import type { Origin } from '../terraform/values/origin.js';
import { boolValue, nullValue, numberValue, stringValue, tupleValue, unknownValue } from '../terraform/values/value.js';
import { withOrigin, type Value } from '../terraform/values/value.js';
import { nameOfRead, noteRead, quietly, watchReads, type Read } from './reads.js';

/** Anything that a finding can point at. */
export interface Located {
  readonly origin?: Origin | undefined;
}

interface State<T> extends Read {
  /** Absent when `raw` is null, and otherwise unknown without this. */
  readonly value: T | undefined;
}

/** All have one shape, which V8 reads several times faster than a mix. */
const stateOf = <T = never>(spelling: Read['spelling'], raw: Value, value?: T): State<T> => ({ spelling, raw, value });

/**
 * One argument as a rule sees it: known, absent (omitted or null) or unknown. It is evaluated on first use.
 * `value` is there only when it is known, so `setting.value === 'x'` never guesses, but `!==` would.
 */
export class Setting<out T> {
  #state: State<T> | (() => State<T>);

  private constructor(resolve: () => State<T>) {
    this.#state = resolve;
  }

  /** `read` gives the plain value, or an unknown that says why there is none. */
  static reading<T>(
    spelling: Read['spelling'],
    get: () => Value,
    read: (raw: Value) => { value: T } | Value,
  ): Setting<T> {
    return new Setting(() => {
      const raw = get();
      const result = raw.kind === 'null' || raw.kind === 'unknown' ? raw : read(raw);
      return 'kind' in result ? stateOf(spelling, result) : stateOf(spelling, raw, result.value);
    });
  }

  /** A fact of the platform or module, not written anywhere, such as the OS of an AKS default pool. */
  static fixed<const T>(value: T, at: Located): Setting<T> {
    return new Setting(() => stateOf(undefined, valueOf(value, nullValue(unwritten(at.origin))), value));
  }

  static absent(at: Located): Setting<never> {
    return new Setting(() => stateOf(undefined, nullValue(unwritten(at.origin))));
  }

  /** The reason completes "it is unknown because …". */
  static unknown(reason: string, at: Located): Setting<never> {
    return new Setting(() => stateOf(undefined, unknownValue(reason, at.origin)));
  }

  /**
   * Worked out from other settings, and resting on all that `compute` looks at. It returns the one that decides
   * (often through `map`), so that a finding points there.
   */
  static derived<T>(compute: () => Setting<T>): Setting<T> {
    return new Setting(() => {
      const { result, reads } = watchReads(compute);
      const { spelling, raw, value } = result.#resolve();
      const from = raw.origin;
      const inputs = reads.map((read) => read.raw.origin).filter((origin) => origin !== undefined);
      const origin: Origin | undefined = from && {
        role: from.role === 'absent' ? from.role : 'expression',
        span: from.span,
        from,
        inputs,
      };
      return stateOf(
        spelling,
        withOrigin(
          raw,
          origin,
          reads.some((read) => read.raw.sensitive),
        ),
        value,
      );
    });
  }

  get value(): T | undefined {
    return this.#read().value;
  }

  /** The value, without resting on it: an unknown is not listed. Never print it, as it may be sensitive. */
  get peek(): T | undefined {
    return this.#resolve().value;
  }

  /** Why it is unknown, if it is. Asking does not count as resting on it. */
  get reason(): string | undefined {
    const { raw } = this;
    return raw.kind === 'unknown' ? raw.reason : undefined;
  }

  get isAbsent(): boolean {
    return this.#read().raw.kind === 'null';
  }

  get isUnknown(): boolean {
    return this.#read().raw.kind === 'unknown';
  }

  /** Known, and neither absent nor a default that `or` filled in. */
  get isWritten(): boolean {
    const { value, raw } = this.#read();
    return value !== undefined && raw.origin?.role !== 'absent';
  }

  /** The Terraform value, for its references and known parts. Looking at it does not count as resting on it. */
  get raw(): Value {
    return this.#resolve().raw;
  }

  get origin(): Origin | undefined {
    return this.raw.origin;
  }

  /** The argument or key that it was read from, as the user writes it. */
  get name(): string | undefined {
    return nameOfRead(this.#resolve());
  }

  /** With the provider's or module's default in place of absent. */
  or<const U>(fallback: U): Setting<T | U> {
    return new Setting<T | U>(() => {
      const state = this.#resolve();
      if (state.raw.kind !== 'null') return state;
      const { origin } = state.raw;
      const marked = origin?.role === 'absent' ? origin : unwritten(origin);
      return stateOf(state.spelling, valueOf(fallback, nullValue(marked)), fallback);
    });
  }

  /** With another setting, if there is one, in place of absent. */
  orElse<U>(other: Setting<U> | undefined): Setting<T | U> {
    return other ? Setting.derived<T | U>(() => (this.isAbsent && other.raw.kind !== 'null' ? other : this)) : this;
  }

  /** Absent and unknown stay so. When `convert` gives nothing, the value is one that we do not know: unknown. */
  map<const U>(convert: (value: T) => U | undefined): Setting<U> {
    return new Setting<U>(() => {
      const { spelling, raw, value: old } = this.#resolve();
      if (old === undefined)
        return stateOf(spelling, raw.kind === 'unknown' && raw.parts ? { ...raw, parts: undefined } : raw);
      const value = convert(old);
      if (value !== undefined) return stateOf(spelling, valueOf(value, raw), value);
      return stateOf(spelling, inPlaceOf(raw, unknownValue('poolguard does not know that value')));
    });
  }

  /** The setting that its value leads to. Absent and unknown stay so. */
  flatMap<U>(next: (value: T) => Setting<U>): Setting<U> {
    return Setting.derived(() => (this.value === undefined ? this.withoutValue() : next(this.value)));
  }

  /** Absent when it is, and else unknown: for a fact that its value does not tell. */
  withoutValue(): Setting<never> {
    return this.map<never>(() => undefined);
  }

  /** A fact that follows from it, in its place, even when it is itself unknown. */
  implying<const U>(value: U): Setting<U> {
    return new Setting(() => {
      const { spelling, raw } = this.#resolve();
      return stateOf(spelling, valueOf(value, inPlaceOf(raw, nullValue())), value);
    });
  }

  #resolve(): State<T> {
    if (typeof this.#state === 'function') this.#state = quietly(this.#state);
    return this.#state;
  }

  #read(): State<T> {
    const state = this.#resolve();
    noteRead(state);
    return state;
  }
}

const unwritten = (at: Origin | undefined): Origin | undefined => at && { role: 'absent', span: at.span, from: at };

const inPlaceOf = ({ origin, sensitive }: Value, value: Value): Value => withOrigin(value, origin, sensitive);

/** A plain value as a Terraform one, in the place of `like`. */
function valueOf(plain: unknown, like: Value): Value {
  if (typeof plain === 'string') return inPlaceOf(like, stringValue(plain));
  if (typeof plain === 'number') return inPlaceOf(like, numberValue(plain));
  if (typeof plain === 'boolean') return inPlaceOf(like, boolValue(plain));
  if (!Array.isArray(plain) && like.kind !== 'null') return like;
  return inPlaceOf(like, tupleValue(Array.isArray(plain) ? plain.map((item) => valueOf(item, like)) : []));
}
