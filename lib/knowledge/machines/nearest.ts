import { editsBetween } from '../../nearest.js';
import type { Catalogue } from './machine.js';

const skeleton = (name: string): string => name.toLowerCase().replace(/[-_.\s]/g, '');

/** A new series is one letter from an old one too. Clouds add series to the last two generations of a family. */
function looksLikeNewSeries(catalogue: Catalogue, name: string): boolean {
  const lineage = catalogue.lineageOf(name);
  if (!lineage) return false;
  return !catalogue.names().some((listed) => {
    const other = catalogue.lineageOf(listed);
    return (
      other?.family === lineage.family && (other.series === lineage.series || other.generation > lineage.generation + 1)
    );
  });
}

const sameLetters = (a: string, b: string): boolean => a.split('').sort().join('') === b.split('').sort().join('');

/** Swapped letters are one slip. Azure's tier is often left out, which counts as none. */
function slipsBetween(written: string, known: string): number {
  if (known === `standard${written}`) return 0;
  if (Math.abs(known.length - written.length) > 1) return Infinity;
  const edits = editsBetween(written, known);
  return edits === 2 && sameLetters(written, known) ? 1 : edits;
}

export function nearestListedName(catalogue: Catalogue, name: string): string | undefined {
  if (looksLikeNewSeries(catalogue, name)) return undefined;
  const written = skeleton(name);
  const series = catalogue.lineageOf(name)?.series;
  const otherSeries = (listed: string): number => Number(catalogue.lineageOf(listed)?.series !== series);
  const lengthGap = (listed: string): number => Math.abs(listed.length - name.length);
  return catalogue
    .names()
    .map((listed) => ({ listed, slips: slipsBetween(written, skeleton(listed)) }))
    .filter(({ slips }) => slips <= 1)
    .sort(
      (a, b) =>
        a.slips - b.slips || otherSeries(a.listed) - otherSeries(b.listed) || lengthGap(a.listed) - lengthGap(b.listed),
    )[0]?.listed;
}
