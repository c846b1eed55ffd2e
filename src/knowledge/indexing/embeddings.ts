import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import type { OpenAI } from 'openai';
import { z } from 'zod';
import type { Owner } from '../../auth/index.js';
import { Ledger } from '../../ledger/index.js';
import { beginningOf, Database, messageOf, Settings } from '../../platform/index.js';
import { keyIn } from '../documents/collection.js';
import { installPgvector } from './install-pgvector.js';

const QUERY_CHARS = 1000;
const QUERY_MS = 5000;
const REQUEST_MS = 60_000;
const TURN_MS = 3000;
/** The least that a common server takes by default. */
const INPUTS = 32;
const FEWEST_CHARS = 100;
const MOST_DIMENSIONS = 16_000;

const reply = z.object({
  data: z.array(
    z.object({
      index: z.int().optional(),
      embedding: z.array(z.float32()).max(MOST_DIMENSIONS),
    }),
  ),
  usage: z.object({ prompt_tokens: z.int() }).optional().catch(undefined),
});

/** Null for a text that the model will not take. */
export type Vector = number[] | null;

/** One bit for each dimension. Scanning these finds the candidates, whose whole vectors are then compared. */
export function signsOf(vector: number[]): string {
  return vector.map((value) => (value > 0 ? '1' : '0')).join('');
}

/** The config's `embeddings`. */
@Injectable()
export class Embeddings implements OnModuleInit {
  /** Empty if there is none. */
  readonly model: string;
  /** Where pgvector is, quoted. */
  schema = '';
  private readonly logger = new Logger(Embeddings.name);
  private client: Promise<OpenAI> | undefined;
  /** After a failure nobody waits for the model for a while. A slow batch of passages says nothing about queries. */
  private readonly restsUntil = { query: 0, passages: 0 };

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly settings: Settings,
  ) {
    this.model = settings.embeddings?.model ?? '';
  }

  async onModuleInit(): Promise<void> {
    if (this.model) this.schema = await installPgvector(this.database);
  }

  /** Vectors of another model, or of another collection, are in another space. */
  spaceIn(collectionId: string): string {
    return keyIn(collectionId, this.model);
  }

  async ofQuery(query: string, owner: Owner): Promise<number[] | undefined> {
    return (
      (await this.tryTo('query', () => this.request([beginningOf(query, QUERY_CHARS)], owner, QUERY_MS)))?.[0] ??
      undefined
    );
  }

  /** Of the first few only, if the model is slow: other collections are waiting. */
  ofPassages(texts: string[], owner: Owner): Promise<Vector[] | undefined> {
    return this.tryTo('passages', async () => {
      const vectors: Vector[] = [];
      for (const endsAt = Date.now() + TURN_MS; vectors.length < texts.length && Date.now() < endsAt;) {
        vectors.push(...(await this.request(texts.slice(vectors.length, vectors.length + INPUTS), owner, REQUEST_MS)));
      }
      return vectors;
    });
  }

  /** Nothing if there is no model or it fails. Keywords work without it. */
  private async tryTo(use: 'query' | 'passages', embed: () => Promise<Vector[]>): Promise<Vector[] | undefined> {
    if (!this.model || Date.now() < this.restsUntil[use]) return undefined;
    try {
      return await embed();
    } catch (error) {
      this.restsUntil[use] = Date.now() + this.settings.limits.modelCooldownMs;
      const why = beginningOf(messageOf(error), 500);
      this.logger.warn(
        `The embedding model "${this.model}" failed, so for now only keywords are used. Check embeddings in the config. ${why}`,
      );
      return undefined;
    }
  }

  /** A text that is refused is singled out, and then tried shorter: some servers refuse a long one where others cut it. */
  private async request(texts: string[], owner: Owner, timeout: number): Promise<Vector[]> {
    try {
      return await this.send(texts, owner, timeout);
    } catch (error) {
      if (!mayBeAboutInput(error)) throw error;
    }
    const [first = ''] = texts;
    if (texts.length > 1) {
      const half = Math.ceil(texts.length / 2);
      return [
        ...(await this.request(texts.slice(0, half), owner, timeout)),
        ...(await this.request(texts.slice(half), owner, timeout)),
      ];
    }
    if (first.length > FEWEST_CHARS)
      return this.request([beginningOf(first, Math.floor(first.length * 0.6))], owner, timeout);
    // This throws if the server refuses everything, as for a wrong name of the model.
    await this.send(['test'], owner, timeout);
    return [null];
  }

  private async send(input: string[], { tenantId, userId }: Owner, timeout: number): Promise<Vector[]> {
    const { model } = this;
    const at = new Date();
    const client = await (this.client ??= this.connect());
    const { data, usage } = reply.parse(
      await client.embeddings.create(
        { model, input, encoding_format: 'float' },
        { signal: AbortSignal.timeout(timeout) },
      ),
    );
    const tokens = { inputTokens: usage?.prompt_tokens ?? Math.ceil(input.join('').length / 3), estimated: !usage };
    const unused = { outputTokens: 0, cachedInputTokens: 0, reasoningTokens: 0, audioMs: 0, runId: null, agent: '' };
    void this.ledger.write([
      this.ledger.entryOf({
        at,
        tenantId,
        userId,
        model,
        purpose: 'embedding',
        outcome: 'succeeded',
        ...tokens,
        ...unused,
      }),
    ]);
    if (data.length !== input.length) throw new Error(`It sent ${data.length} vectors for ${input.length} texts.`);
    return data
      .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
      .map(({ embedding }) => (embedding.some(Boolean) ? embedding : null));
  }

  private async connect(): Promise<OpenAI> {
    const { EndpointClient } = await import('../../platform/openai/index.js');
    return new EndpointClient(this.settings.embeddings!);
  }
}

function mayBeAboutInput(error: unknown): boolean {
  const { status = 0 } = error as { status?: number };
  return (
    [400, 413, 422].includes(status) ||
    (status === 500 && /too (?:large|long)|context length|NaN/i.test(messageOf(error)))
  );
}
