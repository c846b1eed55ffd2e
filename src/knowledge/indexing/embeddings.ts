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
const REQUEST_MS = 120_000;
/** The least that a common server takes by default. */
const INPUTS = 32;
const FEWEST_CHARS = 100;
const MOST_DIMENSIONS = 16_000;

const reply = z.object({
  data: z.array(
    z.object({
      index: z.int().optional(),
      embedding: z
        .array(z.float32())
        .max(MOST_DIMENSIONS)
        .refine((vector) => vector.some(Boolean)),
    }),
  ),
  usage: z.object({ prompt_tokens: z.int() }).optional().catch(undefined),
});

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
  private restsUntil = 0;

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
    return (await this.tryTo(() => this.request([beginningOf(query, QUERY_CHARS)], owner, QUERY_MS)))?.[0];
  }

  ofPassages(texts: string[], owner: Owner): Promise<number[][] | undefined> {
    return this.tryTo(async () => {
      const vectors: number[][] = [];
      for (let at = 0; at < texts.length; at += INPUTS)
        vectors.push(...(await this.request(texts.slice(at, at + INPUTS), owner, REQUEST_MS)));
      return vectors;
    });
  }

  /** Nothing if there is no model or it fails. Keywords work without it, and after a failure nobody waits for it for a while. */
  private async tryTo(embed: () => Promise<number[][]>): Promise<number[][] | undefined> {
    if (!this.model || Date.now() < this.restsUntil) return undefined;
    try {
      return await embed();
    } catch (error) {
      this.restsUntil = Date.now() + this.settings.limits.modelCooldownMs;
      this.logger.warn(
        `The embedding model "${this.model}" failed, so for now only keywords are used. Check embeddings in the config. ${beginningOf(messageOf(error), 500)}`,
      );
      return undefined;
    }
  }

  /** A server that refuses a long input, where others cut it, is asked again with less. */
  private async request(texts: string[], owner: Owner, timeout: number): Promise<number[][]> {
    try {
      return await this.send(texts, owner, timeout);
    } catch (error) {
      const longest = Math.max(...texts.map(({ length }) => length));
      const { status = 0 } = error as { status?: number };
      const isTooLong =
        [400, 413, 422].includes(status) ||
        (status === 500 && /too (?:large|long)|context length/i.test(messageOf(error)));
      if (!isTooLong || longest < FEWEST_CHARS) throw error;
      return this.request(
        texts.map((text) => beginningOf(text, Math.floor(longest * 0.7))),
        owner,
        timeout,
      );
    }
  }

  private async send(input: string[], { tenantId, userId }: Owner, timeout: number): Promise<number[][]> {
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
    await this.ledger.write([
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
    return data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
  }

  private async connect(): Promise<OpenAI> {
    const { EndpointClient } = await import('../../platform/openai/index.js');
    return new EndpointClient(this.settings.embeddings!);
  }
}
