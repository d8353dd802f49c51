// Join orders to their customers, and add up the sales of each country.
import type { FastifyInstance } from 'fastify';
import { type Query, size } from '../support/query.ts';
import { makeOrders, type Order, orderCents } from '../work/orders.ts';

const CUSTOMERS = 50_000;
const COUNTRIES = ['BR', 'DE', 'IN', 'JP', 'NG', 'US'];
const count = size('count', { usual: 1000, max: 5000 });

type Customer = { id: number; country: string };

function salesByCountry(orders: Order[], customerOf: (order: Order) => Customer | undefined): Record<string, number> {
  const cents: Record<string, number> = {};
  for (const order of orders) {
    const country = customerOf(order)?.country ?? 'unknown';
    cents[country] = (cents[country] ?? 0) + orderCents(order);
  }
  return cents;
}

export default async function transform(app: FastifyInstance): Promise<void> {
  const orders = makeOrders(CUSTOMERS);
  const customers = orders.map((_, id) => ({ id, country: COUNTRIES[id % COUNTRIES.length] }));

  // Faulty: a search of all customers for each order. With ten of each, in a test, it is instant.
  app.get('/transform/quadratic', count, async function joinBySearch({ query }: Query<'count'>) {
    return salesByCountry(orders.slice(0, query.count), function searchCustomers(order) {
      return customers.find((customer) => customer.id === order.customerId);
    });
  });

  // An index, built once and kept beside the list. Each order then takes one look-up.
  const byId = new Map(customers.map((customer) => [customer.id, customer]));
  app.get('/transform/indexed', count, async function joinByIndex({ query }: Query<'count'>) {
    return salesByCountry(orders.slice(0, query.count), (order) => byId.get(order.customerId));
  });
}
