// How much garbage each thread may hold. Neither number limits what it keeps alive.

/** Left to itself, V8 lets a heap grow to four times what is in use before it collects the garbage. */
export const HEAP_GROWTH_PERCENT = 30;

/** For new objects. A busy thread would take 32 MB for them on Node 20, and 128 MB on Node 24. */
export const YOUNG_GENERATION_MB = 12;
