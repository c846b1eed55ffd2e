import { type Card, card, type ContextFor, Tool, ToolError } from 'tercet';
import { z } from 'zod';
import { CatalogService } from './catalog.service.js';
import { Order } from './order.entity.js';

const input = z.object({ product: z.string().describe('For example "coffee".') });

type Input = z.infer<typeof input>;
type Context = ContextFor<'database'>;

@Tool({ name: 'place_order', description: 'Order one product from the shop.', input, effect: 'database' })
export class PlaceOrderTool {
  constructor(private readonly catalog: CatalogService) {}

  // The price is in `data`, so the user is asked again if it changes before they approve.
  preview({ product }: Input): Card {
    const cents = this.priceOf(product);
    return card({ type: 'order_card.v1', data: { product, cents }, text: `Order ${product} for ${cents} cents?` });
  }

  // Only what goes through `db` commits together with the call's result. An injected repository would commit alone.
  async execute({ product }: Input, { db, caller }: Context): Promise<Card> {
    const cents = this.priceOf(product);
    return orderCard(await db.save(db.create(Order, { customerId: caller.userId, product, cents, status: 'placed' })));
  }

  readonly actions = {
    cancel: async ({ data }: Card<Order>, { db }: Context) => {
      const { affected } = await db.update(Order, { id: data.id, status: 'placed' }, { status: 'cancelled' });
      if (!affected) throw new ToolError('This order can no longer be cancelled.');
      return orderCard(await db.findOneByOrFail(Order, { id: data.id }));
    },
  };

  private priceOf(product: string): number {
    const cents = this.catalog.priceOf(product);
    if (cents === undefined) throw new ToolError(`The shop does not sell ${product}.`);
    return cents;
  }
}

function orderCard(order: Order): Card<Order> {
  return card({
    type: 'order_card.v1',
    data: order,
    text: `Your order of ${order.product} is ${order.status}.`,
    actions: order.status === 'placed' ? [{ key: 'cancel', label: 'Cancel the order' }] : [],
  });
}
