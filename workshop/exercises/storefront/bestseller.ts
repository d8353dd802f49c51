import { setTimeout as sleep } from 'node:timers/promises';
import { countSales, type Sale } from './count.ts';

const newSales: Sale[] = [];
let leader = 0;
let due = false;

export const bestseller = (): number => leader;

export function recordSale(product: number, quantity: number): void {
  newSales.push({ product, quantity });
}

/** A timer that fires late means that the service is busy. */
async function isBusy(): Promise<boolean> {
  const start = performance.now();
  await sleep(10);
  return performance.now() - start > 30;
}

/** Brings the bestseller up to date in the background. Customers come first, so it waits for a quiet moment. */
export function refreshSoon(): void {
  if (due) return;
  due = true;
  setTimeout(async () => {
    while (await isBusy());
    const sold = await countSales(newSales);
    leader = sold.indexOf(Math.max(...sold));
    due = false;
  }, 300);
}
