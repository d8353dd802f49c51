import { type Order, parseOrders, summarize } from '../work/orders.ts';

/** Returns every object, so the main thread has to rebuild them all. */
export default function parse(bytes: Uint8Array): Order[] {
  return parseOrders(bytes);
}

/** Returns two numbers. */
export function parseAndSummarize(bytes: ArrayBuffer): ReturnType<typeof summarize> {
  return summarize(parseOrders(bytes));
}
