export interface Order {
  id: number;
  customerId: number;
  status: string;
  items: { sku: string; quantity: number; cents: number }[];
}

const STATUSES = ['placed', 'paid', 'shipped', 'delivered'];

/** The same made-up orders on every call, about 150 bytes of JSON each. Customer ids are below `count`. */
export function makeOrders(count: number): Order[] {
  return Array.from({ length: count }, (_, id) => ({
    id,
    customerId: (id * 7919) % count,
    status: STATUSES[id % STATUSES.length],
    items: Array.from({ length: 1 + (id % 3) }, (_, line) => ({
      sku: `SKU-${(id * 31 + line) % 5000}`,
      quantity: 1 + ((id + line) % 4),
      cents: 199 + ((id * 37 + line) % 9800),
    })),
  }));
}

export function orderCents(order: Order): number {
  return order.items.reduce((sum, item) => sum + item.quantity * item.cents, 0);
}

export function parseOrders(bytes: ArrayBuffer | Uint8Array): Order[] {
  const orders = JSON.parse(new TextDecoder().decode(bytes));
  const isOrder = (order?: Order): boolean =>
    Array.isArray(order?.items) && order.items.every((item) => Number.isFinite(item?.quantity * item?.cents));
  // Only built-in error types keep their type on the way out of a worker.
  if (!Array.isArray(orders) || !orders.every(isOrder)) {
    throw new SyntaxError('The body must be a list of orders, each with items that have a quantity and cents');
  }
  return orders;
}

export function summarize(orders: Order[]): { orders: number; cents: number } {
  return { orders: orders.length, cents: orders.reduce((sum, order) => sum + orderCents(order), 0) };
}
