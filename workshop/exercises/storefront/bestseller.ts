import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { countSales, type Sale } from './count.ts';

const newSales: Sale[] = [];
let leader = 0;
let due = false;

export const bestseller = (): number => leader;

export function recordSale(product: number, quantity: number): void {
  newSales.push({ product, quantity });
}

/** Waits a moment, and tells whether the loop was at work for most of it. */
async function isBusy(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await sleep(300);
  return performance.eventLoopUtilization(before).utilization > 0.5;
}

/** Brings the bestseller up to date in the background. Customers come first, so it waits for a quiet moment. */
export async function refreshSoon(): Promise<void> {
  if (due) return;
  due = true;
  while (await isBusy());
  const sold = await countSales(newSales);
  leader = sold.indexOf(Math.max(...sold));
  due = false;
}
