import { once } from '../../lazy.js';
import type { Call } from './call.js';

const segmenter = once(() => new Intl.Segmenter('en', { granularity: 'grapheme' }));

/** What Terraform counts as the characters of a string. Each element of the result is one. */
export function graphemes(text: string, call: Call): string | string[] {
  call.spend(text.length >> 8);
  if (!/[\r\u0080-\uffff]/.test(text)) return text;
  call.spend(text.length);
  // The segmenter takes quadratic time, so it gets only the stretches that need it.
  return text.split(/(?<=[ -~\n])(?=[ -~])/).flatMap((stretch) => {
    if (stretch.length === 1) return stretch;
    call.spend(stretch.length * 4 + Math.floor(stretch.length ** 2 / 1000));
    return Array.from(segmenter().segment(stretch), ({ segment }) => segment);
  });
}

export function sliceGraphemes(all: string | string[], start: number, end?: number): string {
  const slice = all.slice(start, end);
  return typeof slice === 'string' ? slice : slice.join('');
}
