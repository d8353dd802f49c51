import { appeal, products, viewedBy } from './shop.ts';

/** The most appealing product that the customer has not yet looked at. */
export async function recommend(customer: number): Promise<number> {
  const viewed = viewedBy(customer);
  const unseen = products.filter((product) => !viewed.includes(product));
  return unseen.reduce((best, product) => (appeal(product, customer) > appeal(best, customer) ? product : best));
}
