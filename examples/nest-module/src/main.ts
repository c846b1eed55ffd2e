import { createTercet } from 'tercet';
import { OrdersModule } from './orders.module.js';

const tercet = await createTercet({ modules: [OrdersModule] });
await tercet.listen();
console.log(`The shop's agent is at ${tercet.url}`);

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void tercet.close());
