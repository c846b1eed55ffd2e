import { hasCode } from './client-error.js';

interface Hints {
  timeZone?: string | null | undefined;
  locale?: string | null | undefined;
}

export function deviceHints(): Hints {
  const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
  return { timeZone: timeZone === 'Etc/Unknown' ? undefined : timeZone, locale };
}

/** The server may not know the device's zone or locale. One that was only detected is then left out, and the message goes. */
export async function withHints<Input extends Hints, Result>(
  own: Input,
  send: (input: Input) => Promise<Result>,
  hints = deviceHints(),
): Promise<Result> {
  try {
    return await send({ ...hints, ...own });
  } catch (error) {
    const isRefused = (name: keyof Hints) =>
      hasCode(error, 'BAD_USER_INPUT') && (error as Error).message.startsWith(`${name} `);
    const refused = (['timeZone', 'locale'] as const).find((name) => hints[name] && !(name in own) && isRefused(name));
    if (!refused) throw error;
    return withHints(own, send, { ...hints, [refused]: undefined });
  }
}
