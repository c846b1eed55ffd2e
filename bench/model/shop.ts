import { ToolError } from 'tercet';

type Args = Record<string, unknown>;

export interface Write {
  tool: string;
  args: Args;
}

export interface ShopTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  writes: boolean;
  run(args: Args, shop: Shop): unknown;
}

export const INSTRUCTIONS = 'You are the assistant of the staff at Spoke, a bicycle shop.';
export const NOW = new Date('2027-03-10T09:00:00Z');

/** The made-up shop of one task, with all that was done to it. */
export class Shop {
  readonly writes: Write[] = [];
  readonly orders = new Map([
    ['A17', { item: 'helmet', customer: 'Mara', status: 'shipped', total: 45 }],
    ['B42', { item: 'saddle', customer: 'Tom', status: 'processing', total: 80 }],
    ['C08', { item: 'pump', customer: 'Ines', status: 'delayed', total: 27 }],
    ['D55', { item: 'lock', customer: 'Yusuf', status: 'processing', total: 36 }],
  ]);
  readonly customers = new Map([
    ['mara', { phone: '555-0141', city: 'Lyon' }],
    ['tom', { phone: '555-0172', city: 'Leeds' }],
    ['ines', { phone: '555-0193', city: 'Porto' }],
    ['yusuf', { phone: '555-0168', city: 'Izmir' }],
  ]);
  readonly products = new Map([
    ['helmet', { inStock: 14, price: 45 }],
    ['saddle', { inStock: 0, price: 80 }],
    ['pump', { inStock: 23, price: 27 }],
    ['lock', { inStock: 9, price: 36 }],
  ]);

  /** Throws a `ToolError` for a call that cannot be done, which leaves no write. */
  call(tool: ShopTool, args: Args): unknown {
    const result = tool.run(args, this);
    if (tool.writes) this.writes.push({ tool: tool.name, args });
    return result;
  }

  order(id: unknown) {
    return found(this.orders.get(String(id).toUpperCase()), `order "${String(id)}"`);
  }

  customer(name: unknown) {
    return found(this.customers.get(String(name).toLowerCase()), `customer "${String(name)}"`);
  }

  product(name: unknown) {
    return found(this.products.get(String(name).toLowerCase().replace(/s$/, '')), `product "${String(name)}"`);
  }
}

function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new ToolError(`There is no ${what}.`);
  return value;
}

const text = (description: string) => ({ type: 'string', description });
const object = (properties: Args) => ({ type: 'object', properties, required: Object.keys(properties) });

export const TOOLS: ShopTool[] = [
  {
    name: 'cancel_order',
    description: 'Cancel an order.',
    parameters: object({ id: text('The order id') }),
    writes: true,
    run({ id }, shop) {
      const order = shop.order(id);
      if (order.status === 'shipped') throw new ToolError('It has already shipped, so it cannot be cancelled.');
      return { id, status: (order.status = 'cancelled') };
    },
  },
  {
    name: 'get_customer',
    description: "Look up a customer's phone number and city.",
    parameters: object({ name: text('The first name') }),
    writes: false,
    run: ({ name }, shop) => ({ name, ...shop.customer(name) }),
  },
  {
    name: 'get_order',
    description: "Look up an order's item, customer, status and total.",
    parameters: object({ id: text('The order id') }),
    writes: false,
    run: ({ id }, shop) => ({ id, ...shop.order(id) }),
  },
  {
    name: 'get_product',
    description: "Look up a product's stock and price.",
    parameters: object({ name: text('The product') }),
    writes: false,
    run: ({ name }, shop) => ({ name, ...shop.product(name) }),
  },
  {
    name: 'send_text',
    description: 'Send a text message to a phone number.',
    parameters: object({ phone: text('The phone number'), message: text('What to say') }),
    writes: true,
    run({ phone }, shop) {
      const known = [...shop.customers.values()].some((customer) => customer.phone === phone);
      if (!known) throw new ToolError(`No customer has the phone number "${String(phone)}".`);
      return { sent: true };
    },
  },
  {
    name: 'set_price',
    description: "Change a product's price.",
    parameters: object({ name: text('The product'), price: { type: 'number', description: 'The new price' } }),
    writes: true,
    run: ({ name, price }, shop) => ({ name, price: (shop.product(name).price = Number(price)) }),
  },
];
