import { z } from 'zod';
import { instant } from '../platform/index.js';

/** `StandingInput` as JSON. Strict, or a misspelt limit would allow calls without one. */
export const standingTerms = z.strictObject({
  expiresAt: instant.nullish(),
  maxCalls: z.int().nullish(),
  maxAmount: z.number().nullish(),
});
