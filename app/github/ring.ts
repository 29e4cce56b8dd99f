import { hash } from 'node:crypto';

/** An entry starts with the SHA-256 of its name and the length of its bytes. */
const DIGEST_BYTES = 32;
const HEADER_BYTES = DIGEST_BYTES + 4;
const SLOT_BYTES = Float64Array.BYTES_PER_ELEMENT;
/** The index has a slot for each so many bytes. Few entries are smaller. */
const SMALL_ENTRY_BYTES = 128;
/** A name may be in any one of so many slots. */
const SLOTS_PER_NAME = 16;
/** A larger entry would push out most others, each time that it is written. */
const LARGEST_SHARE = 0.25;
/** A system may refuse one buffer of gigabytes, even if little of it is ever written to. */
const LARGEST_BLOCK = 256 * 1024 * 1024;

/**
 * Bytes by name, in a fixed amount of memory where the newest overwrite the oldest. An LRU cache of buffers goes on
 * growing once it is full: its entries leave holes that malloc cannot give back, and its keys fill V8's heap.
 */
export class Ring {
  readonly #blocks: Buffer[] = [];
  readonly #blockLength: number;
  readonly #length: number;
  /** The index: where each entry starts. */
  readonly #starts: Float64Array;
  /** Positions count on from lap to lap. They begin with the second, so that a slot with 0 is out of date. */
  #end: number;

  constructor(room: number, largestBlock = LARGEST_BLOCK) {
    const slots = Math.ceil(room / (SMALL_ENTRY_BYTES + SLOT_BYTES));
    const blocks = Math.ceil((slots * SMALL_ENTRY_BYTES) / largestBlock);
    this.#starts = new Float64Array(Math.min(slots, largestBlock / SLOT_BYTES) + SLOTS_PER_NAME);
    this.#blockLength = Math.floor((slots * SMALL_ENTRY_BYTES) / blocks);
    this.#length = blocks * this.#blockLength;
    this.#end = this.#length;
  }

  /** The share of its blocks that was ever written to. The rest takes no memory yet. */
  get fullness(): number {
    return Math.min(1, this.#end / this.#length - 1);
  }

  /** A copy. */
  get(name: string): Uint8Array | undefined {
    const digest = hash('sha256', name, 'buffer');
    const slots = this.#slotsFor(digest);
    const own = slots.findIndex((one) => this.#holds(one, digest));
    const start = slots[own];
    if (start === undefined) return undefined;
    const entry = this.#from(start);
    const bytes = new Uint8Array(entry.subarray(HEADER_BYTES, HEADER_BYTES + entry.readUInt32LE(DIGEST_BYTES)));
    // What is in use is written again before its turn comes.
    if (this.#end - start > this.#length / 2) slots[own] = this.#write(digest, bytes);
    return bytes;
  }

  set(name: string, bytes: Uint8Array): void {
    const digest = hash('sha256', name, 'buffer');
    const slots = this.#slotsFor(digest);
    const own = slots.findIndex((one) => this.#holds(one, digest));
    if (HEADER_BYTES + bytes.length <= Math.min(this.#blockLength, this.#length * LARGEST_SHARE))
      slots[own >= 0 ? own : slots.indexOf(Math.min(...slots))] = this.#write(digest, bytes);
    else if (own >= 0) slots[own] = 0;
  }

  #write(digest: Buffer, bytes: Uint8Array): number {
    const length = HEADER_BYTES + bytes.length;
    const left = this.#blockLength - (this.#end % this.#blockLength);
    // An entry lies within one block.
    const start = length > left ? this.#end + left : this.#end;
    const entry = this.#from(start);
    entry.set(digest);
    entry.writeUInt32LE(bytes.length, DIGEST_BYTES);
    entry.set(bytes, HEADER_BYTES);
    this.#end = start + length;
    return start;
  }

  #slotsFor(digest: Buffer): Float64Array {
    const first = digest.readUInt32LE() % (this.#starts.length - SLOTS_PER_NAME);
    return this.#starts.subarray(first, first + SLOTS_PER_NAME);
  }

  #holds(start: number, digest: Buffer): boolean {
    return start > this.#end - this.#length && digest.compare(this.#from(start), 0, DIGEST_BYTES) === 0;
  }

  /** To the end of its block. */
  #from(start: number): Buffer {
    const index = Math.floor((start % this.#length) / this.#blockLength);
    return (this.#blocks[index] ??= Buffer.alloc(this.#blockLength)).subarray(start % this.#blockLength);
  }
}
