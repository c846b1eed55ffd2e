import { bookTable, INSTRUCTIONS, TOOL } from '../workload.ts';

const off = { enabled: false };

export default {
  identify: ({ sub, tenant }: { sub: string; tenant?: string }) => ({ userId: sub, tenantId: tenant }),
  instructions: INSTRUCTIONS,
  tools: [
    {
      ...TOOL,
      input: { type: 'object', properties: { reference: { type: 'string' } }, required: ['reference'] },
      effect: 'external',
      approval: 'always',
      execute: bookTable,
    },
  ],
  ...(process.env.BENCH_PACK_AT_ONCE && { limits: { eventPackingMs: 1 } }),
  ...(process.env.BENCH_ONE_STAGE && { stages: { intent: off, organization: off } }),
};
