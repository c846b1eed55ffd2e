import { z } from 'zod';

/** `StandingInput` as JSON. Strict, or a misspelt limit would allow calls without one. */
export const standingTerms = z.strictObject({
  expiresAt: z.iso
    .datetime({ offset: true })
    .transform((time) => new Date(time))
    .nullish(),
  maxCalls: z.int().nullish(),
  maxAmount: z.number().nullish(),
});
