import type * as Re2js from 're2js';
import { lazyPackage, oncePer } from '../../lazy.js';
import { type Budget, checkStringLength, LimitError, LIMITS } from '../limits.js';
import type { Type } from '../values/type.js';
import { objectOf, STRING } from '../values/type.js';
import type { Value } from '../values/value.js';
import { objectValue, tupleValue } from '../values/value.js';
import { type Builtins, type Call, undecided } from './call.js';

const MOST_SEARCH_STEPS = 250_000;

const re2js = lazyPackage<typeof Re2js>('re2js');
const compiled = oncePer<Budget, Map<string, Re2js.RE2JS | undefined>>(() => new Map());

/** Undefined when the pattern is not valid. */
export function compile(pattern: string, call: Call): Re2js.RE2JS | undefined {
  const cache = compiled(call.context.scope.budget);
  if (cache.has(pattern)) return cache.get(pattern);
  if (pattern.length > LIMITS.patternLength)
    throw new LimitError(`a regular expression is longer than ${LIMITS.patternLength} characters`);
  // A counted repetition is compiled into that many copies.
  const copies = Math.max(1, ...Array.from(pattern.matchAll(/(\d{1,4}),?\}/g), ([, count]) => Number(count)));
  call.spend(100 + pattern.length * (10 + copies));
  try {
    cache.set(pattern, re2js().RE2JS.compile(pattern));
  } catch (error) {
    if (!(error instanceof re2js().RE2JSException)) throw error;
    cache.set(pattern, undefined);
  }
  return cache.get(pattern);
}

/** Each match in turn. As in Go, an empty match right after another does not count. */
function* matches(regex: Re2js.RE2JS, text: string, call: Call): Generator<Re2js.Matcher> {
  const matcher = regex.matcher(text);
  call.spend(Math.floor((text.length * regex.programSize()) / 16));
  // One search is linear, but with an open repetition each may read on to the end, although few do.
  const reach = /[*+]|,\}/.test(regex.pattern()) ? Infinity : regex.programSize();
  let [previousEnd, worstCase] = [-1, 0];
  while (matcher.find()) {
    if (matcher.end() > previousEnd) yield matcher;
    previousEnd = matcher.end();
    const steps = 5 + Math.floor((Math.min(text.length - previousEnd, reach) * regex.programSize()) / 64);
    if ((worstCase += steps) > MOST_SEARCH_STEPS)
      undecided('its regular expression has too many matches in a long text');
    call.spend(steps);
  }
}

/** What a match gives: its text, or its groups as a tuple or, if they have names, an object. */
function captures(regex: Re2js.RE2JS, call: Call): { type: Type; read: (match: Re2js.Matcher) => Value } {
  const names = Object.entries(regex.namedGroups());
  const numbers = Array.from({ length: regex.groupCount() }, (_, at) => at + 1);
  const group = (match: Re2js.Matcher, at: number): Value => {
    const text = match.group(at);
    return text === null ? call.made({ kind: 'null', type: STRING }) : call.madeString(text);
  };
  if (numbers.length === 0) return { type: STRING, read: (match) => group(match, 0) };
  if (names.length === 0) {
    const read = (match: Re2js.Matcher) =>
      tupleValue(
        numbers.map((at) => group(match, at)),
        call.origin,
      );
    return { type: { kind: 'tuple', elements: numbers.map(() => STRING) }, read };
  }
  if (names.length < numbers.length) return call.refuse();
  return {
    type: objectOf(names.map(([name]) => [name, STRING])),
    read: (match) => objectValue(new Map(names.map(([name, at]) => [name, group(match, at)])), call.origin),
  };
}

/** Fills in `$1`, `${name}` and `$$` as Go does. */
function expand(template: string, match: Re2js.Matcher, names: ReadonlyMap<string, number>): string {
  let length = 0;
  return template.replace(/\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (name === undefined) return '$';
    const at = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : names.get(name);
    const text = at === undefined || at > match.groupCount() ? '' : (match.group(at) ?? '');
    checkStringLength((length += text.length));
    return text;
  });
}

function replacePattern(text: string, regex: Re2js.RE2JS, template: string, call: Call): string {
  const names = new Map(Object.entries(regex.namedGroups()));
  let [result, end] = ['', 0];
  for (const match of matches(regex, text, call)) {
    call.spend(template.length >> 2);
    result += text.slice(end, match.start()) + expand(template, match, names);
    checkStringLength(result.length);
    end = match.end();
  }
  return result + text.slice(end);
}

function replace(call: Call): string {
  const [text, wanted, replacement] = [call.string(0), call.string(1), call.string(2)];
  if (wanted.length > 1 && wanted.startsWith('/') && wanted.endsWith('/'))
    return replacePattern(text, compile(wanted.slice(1, -1), call) ?? call.refuse(), replacement, call);
  const parts = wanted ? text.split(wanted) : ['', ...Array.from(text), ''];
  call.spend(parts.length >> 1);
  checkStringLength(text.length + (parts.length - 1) * (replacement.length - wanted.length));
  return parts.join(replacement);
}

function search(call: Call) {
  const regex = compile(call.string(0), call) ?? call.refuse();
  return { ...captures(regex, call), found: matches(regex, call.string(1), call) };
}

export const regexFunctions: Builtins = {
  regex: {
    takes: 2,
    run(call) {
      const { read, found } = search(call);
      const [first] = found;
      return first ? read(first) : call.refuse();
    },
  },
  regexall: {
    takes: 2,
    run(call) {
      const { type, read, found } = search(call);
      return { kind: 'list', items: Array.from(found, read), element: type };
    },
  },
  replace: { takes: 3, gives: STRING, run: replace },
};
