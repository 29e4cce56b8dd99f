/** A part of a document whose items can be cut short. */
export interface Section {
  readonly count: number;
  /** Called only for items that may be shown. */
  readonly item: (index: number) => string;
  /** Puts the items that are shown under their heading. */
  readonly frame: (items: string) => string;
}

export function section<T>(items: readonly T[], render: (item: T) => string, frame: Section['frame']): Section {
  const item = (index: number): string =>
    items
      .slice(index, index + 1)
      .map(render)
      .join('');
  return { count: items.length, item, frame };
}

const bytes = (text: string): number => Buffer.byteLength(text);
const leftOut = (count: number): string => `\n\n…and ${count} more.`;

/**
 * The sections that have items, in at most `maxBytes`. They take turns to add an item, so that a long one
 * crowds out no other, and each says how many it left out.
 */
export function fit(sections: readonly Section[], maxBytes: number): string {
  const drafts = sections.filter(({ count }) => count > 0).map((part) => ({ ...part, shown: new Array<string>() }));
  let room = drafts.reduce((left, { frame, count }) => left - bytes(`${frame(leftOut(count))}\n\n`), maxBytes);

  const growing = new Set(drafts);
  while (growing.size > 0) {
    for (const draft of growing) {
      const next = draft.item(draft.shown.length);
      const size = bytes(next) + 1;
      if (size <= room) {
        draft.shown.push(next);
        room -= size;
      } else growing.delete(draft);
      if (draft.shown.length === draft.count) growing.delete(draft);
    }
  }

  return drafts
    .map(({ frame, shown, count }) =>
      frame(shown.join('\n') + (shown.length < count ? leftOut(count - shown.length) : '')),
    )
    .join('\n\n');
}
