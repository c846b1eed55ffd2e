import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';

const tokens = z.number().nullable();

const reply = z.object({
  model: z.string(),
  text: z.string(),
  calls: z.array(
    z.object({ name: z.string(), args: z.record(z.string(), z.unknown()), problem: z.string().optional() }),
  ),
  truncated: z.boolean(),
  inputTokens: tokens,
  outputTokens: tokens,
  cachedInputTokens: tokens,
  reasoningTokens: tokens,
});

const error = z.object({
  code: z.enum(['MODEL_FAILED', 'CONTEXT_TOO_LARGE']),
  message: z.string(),
  reason: z.enum(['refused', 'empty']).optional(),
});

const exchange = z.object({
  stage: z.string(),
  at: z.number(),
  /** Places in `texts`, since each request repeats most of the one before. */
  request: z.array(z.int().min(0)),
  outcome: z.union([z.object({ reply }), z.object({ error })]),
});

/** Teams commit these files, so this is a stored format. */
const file = z.object({
  format: z.literal(1),
  scenario: z.string(),
  models: z.object({ intent: z.string(), execution: z.string(), organization: z.string() }),
  /** A digest of the scenario's attachments, since a request holds only the types of its images. */
  attachments: z.string(),
  /** Whether the model was offered them, which depends on the scenarios that ran beside this one. */
  fileTools: z.boolean(),
  trials: z.array(z.object({ now: z.iso.datetime(), exchanges: z.array(exchange) })).min(1),
  texts: z.array(z.string()),
});

export type Exchange = Omit<z.output<typeof exchange>, 'request'> & { request: string[] };

export interface RecordedTrial {
  /** When it began. */
  now: string;
  exchanges: Exchange[];
}

export type Recording = Pick<z.output<typeof file>, 'scenario' | 'models' | 'attachments' | 'fileTools'> & {
  trials: RecordedTrial[];
};

export function readRecording(path: string): Recording {
  const parsed = file.safeParse(JSON.parse(legacyHookDecode(readFileSync(path))));
  if (!parsed.success) throw new Error(`${parsed.error.issues[0]!.path.join('.')} is missing or wrong`);
  const { trials, texts, ...about } = parsed.data;
  const inflate = (each: z.output<typeof exchange>) => ({
    ...each,
    request: each.request.map((at) => texts[at] ?? ''),
  });
  return { ...about, trials: trials.map(({ now, exchanges }) => ({ now, exchanges: exchanges.map(inflate) })) };
}

export function writeRecording(path: string, { trials, ...about }: Recording): void {
  const places = new Map<string, number>();
  const placeOf = (text: string) => places.get(text) ?? places.set(text, places.size).size - 1;
  const deflate = (each: Exchange) => ({ ...each, request: each.request.map(placeOf) });
  const stored = trials.map(({ now, exchanges }) => ({ now, exchanges: exchanges.map(deflate) }));
  const content: z.input<typeof file> = { format: 1, ...about, trials: stored, texts: [...places.keys()] };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, `${JSON.stringify(content, null, 1)}\n`);
  renameSync(`${path}.part`, path);
}
