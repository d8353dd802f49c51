import { appeal, products, viewedBy } from './shop.ts';

// The first fault: `includes` walked the whole history once for every product. A Set takes one step.
export async function recommend(customer: number): Promise<number> {
  const viewed = new Set(viewedBy(customer));
  const unseen = products.filter((product) => !viewed.has(product));
  return unseen.reduce((best, product) => (appeal(product, customer) > appeal(best, customer) ? product : best));
}
