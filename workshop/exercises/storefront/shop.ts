// Stands in for the database.
export const PRODUCTS = 5000;

export const products: number[] = Array.from({ length: PRODUCTS }, (_, product) => product);

export function viewedBy(customer: number): number[] {
  return new Array(6000).fill(0).map((_, visit) => (customer + (visit % 500) * 7) % PRODUCTS);
}

export function appeal(product: number, customer: number): number {
  return ((product + 1) * (customer + 1)) % 20_011;
}

/** The quantity of each sale so far. Sale number n was of product n % PRODUCTS. */
export const pastSales: Uint8Array = new Uint8Array(3_500_000).fill(1);

export async function productOfSale(sale: number): Promise<number> {
  return sale % PRODUCTS;
}
