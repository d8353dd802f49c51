import { PRODUCTS, pastSales, productOfSale } from './shop.ts';

export interface Sale {
  product: number;
  quantity: number;
}

// The third fault: each refresh ran millions of awaits, all microtasks, with no turn of the loop between them. It
// stayed out of sight because it waits for a quiet loop. The past does not change, so count it once, before listening.
const soldBefore: number[] = new Array(PRODUCTS).fill(0);
for (let sale = 0; sale < pastSales.length; sale++) soldBefore[await productOfSale(sale)] += pastSales[sale];

export async function countSales(newSales: Sale[]): Promise<number[]> {
  const sold = [...soldBefore];
  for (const { product, quantity } of newSales) sold[product] += quantity;
  return sold;
}
