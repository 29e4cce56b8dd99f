// Whether one argument meets the condition that a row of refusals puts on it.
import type { ArgumentTest, Condition, ValueTest } from '../../knowledge/refusals.js';
import { isEmpty, isFilled, itemsOf, mayBeSet, type Fields, type Setting } from '../index.js';
import { settingOfArgument, type RowArgument } from './arguments.js';

/** What meets a condition: where it is written, and its text. */
export interface MetCondition {
  readonly at: Setting<unknown>;
  readonly text?: string | undefined;
}

/** The known text of another argument of the row. */
type LookUp = (name: string) => string | undefined;

function passes(text: string, test: ValueTest, lookUp: LookUp): boolean {
  const { is, isNot, matches, matchesNot, sameAs, above, below, outside, notMultipleOf } = test;
  const equals = (word: string | undefined) => word?.toLowerCase() === text.toLowerCase();
  const number = text === '' ? NaN : Number(text);
  return (
    (is === undefined || is.some(equals)) &&
    !isNot?.some(equals) &&
    (matches === undefined || new RegExp(matches, 'u').test(text)) &&
    (matchesNot === undefined || !new RegExp(matchesNot, 'u').test(text)) &&
    (sameAs === undefined || equals(lookUp(sameAs.argument))) &&
    (above === undefined || number > (typeof above === 'number' ? above : Number(lookUp(above.argument)))) &&
    (below === undefined || number < below) &&
    (outside === undefined || number < outside[0] || number > outside[1]) &&
    (notMultipleOf === undefined || number % notMultipleOf > 0)
  );
}

/** The texts of which one must pass, and the test for them. */
function candidatesOf(
  { resource: { fields }, path, whole }: RowArgument,
  test: ArgumentTest,
): [MetCondition[], ValueTest] {
  if (test.someItem) return [itemsOf(whole).map((at) => ({ at, text: at.peek })), test.someItem];
  if (test.size) return [[{ at: whole, text: fields.strings(path).peek?.length.toString() }], test.size];
  if (test.someKey) {
    const keys = [...(fields.stringMap(path).peek?.keys() ?? [])];
    return [keys.map((text) => ({ at: fields.value([...path.split('.'), text]), text })), test.someKey];
  }
  // Providers take an empty string for an omitted argument.
  const at = fields.string(path);
  return [[{ at, text: isEmpty(at) ? test.default?.toString() : at.peek }], test];
}

export const mayHoldOfAbsent = (condition: Condition): boolean =>
  typeof condition === 'object' && (condition.isSet === false || condition.default !== undefined);

/** Nothing when the condition fails, and `unknown` when a value that the files lack decides it. */
export function matchOf(
  argument: RowArgument,
  condition: Condition,
  lookUp: LookUp,
): MetCondition | 'unknown' | undefined {
  if (!mayBeSet(argument.whole) && !mayHoldOfAbsent(condition)) return undefined;
  const test: ArgumentTest = typeof condition === 'object' ? condition : { is: [String(condition)] };
  const { resource, path } = argument;
  const at = settingOfArgument(argument);
  if (test.isSet !== undefined) return (test.isSet ? isFilled(at) : isEmpty(at)) ? { at } : undefined;
  if (test.isId) return isFilled(at) && (resource.fields.string(path).peek ?? '/').startsWith('/') ? { at } : undefined;
  if (test.noneNamed !== undefined) {
    const { items, gap } = resource.fields.list(path);
    const isOther = (one: Fields) => ![undefined, test.noneNamed].includes(one.string('name').peek);
    return argument.isSeen && !gap && items.length > 0 && items.every(isOther) ? { at } : undefined;
  }
  if (!argument.isSeen && !mayBeSet(argument.whole)) return undefined;

  const [candidates, valueTest] = candidatesOf(argument, test);
  const match = candidates.find(({ text }) => text !== undefined && passes(text, valueTest, lookUp));
  return match ?? (at.reason === undefined ? undefined : 'unknown');
}
