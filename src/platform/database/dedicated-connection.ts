import pg from 'pg';
import { type DatabaseAddresses, sessionUrlOf } from './connect.js';
import { asFault, runStatement, type Sql } from './sql.js';

/** One connection outside the pool and any pooler, for work that must not wait behind it. A query after a loss connects again. */
export class DedicatedConnection implements Sql {
  private current: { client: pg.Client; ready: Promise<unknown> } | undefined;
  private closed = false;

  constructor(
    private readonly addresses: DatabaseAddresses,
    private readonly name: string,
    private readonly onConnect?: (client: pg.Client) => Promise<void>,
  ) {}

  async query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    if (this.closed) throw new Error(`The connection "${this.name}" is closed.`);
    const { client, ready } = (this.current ??= this.connect());
    try {
      await ready;
      return await runStatement(client, text, values);
    } catch (error) {
      this.drop(client);
      throw asFault(error);
    }
  }

  close(): void {
    this.closed = true;
    if (this.current) this.drop(this.current.client);
  }

  private connect(): { client: pg.Client; ready: Promise<unknown> } {
    const client = new pg.Client({
      connectionString: sessionUrlOf(this.addresses),
      application_name: this.name,
      connectionTimeoutMillis: 5000,
      keepAlive: true,
    });
    client.on('error', () => this.drop(client));
    return { client, ready: client.connect().then(() => this.onConnect?.(client)) };
  }

  private drop(client: pg.Client): void {
    if (this.current?.client === client) this.current = undefined;
    client.end().catch(() => undefined);
  }
}
