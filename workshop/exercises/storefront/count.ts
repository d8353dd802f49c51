import { PRODUCTS, pastSales, productOfSale } from './shop.ts';

export interface Sale {
  product: number;
  quantity: number;
}

/** How many of each product have been sold. */
export async function countSales(newSales: Sale[]): Promise<number[]> {
  const sold: number[] = new Array(PRODUCTS).fill(0);
  for (let sale = 0; sale < pastSales.length; sale++) sold[await productOfSale(sale)] += pastSales[sale];
  for (const { product, quantity } of newSales) sold[product] += quantity;
  return sold;
}
