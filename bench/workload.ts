// What the client, the model and every contender agree on.

export const INSTRUCTIONS = 'You are a helpful assistant.';
export const MODEL = 'scripted';

export const CHUNKS = 200;
export const CHUNK_CHARS = 5;
export const PACE_MS = 5;

/** The model refuses turn N unless it comes with the N - 1 turns before it, whole. */
export const question = (turn: number) => `Question ${turn}: what should I know about this?`;
export const SLOW_QUESTION = 'Slowly: what should I know about this?';
/** The model begins its reply and then says no more. */
export const STALLED_QUESTION = 'Stall: what should I know about this?';
/** For a conversation that is too long to be sent whole. */
export const lateQuestion = (turn: number) => `Follow-up ${turn}: what should I know about this?`;
export const bookingRequest = (reference: string) => `Booking ${reference}: reserve a table, please.`;

export const TOOL = { name: 'book_table', description: 'Reserves a table.' };

/** Set for the faults: where the tool has its effect. A peer is then set up to survive them, and not for speed. */
export const OUTSIDE_URL = process.env.BENCH_OUTSIDE_URL;

/** The time shows whether the tool waited for its approval. */
export async function bookTable({ reference }: { reference: string }) {
  if (OUTSIDE_URL) await fetch(`${OUTSIDE_URL}/${reference}/${process.pid}`, { method: 'POST' });
  return { reference, confirmation: `ok-${Date.now()}` };
}

const WORDS =
  `the a of and to in that it is was for on with as at by this but from or have not are they you which one all
  were when there can been has more if will would about up out them then some time into could than other only new very after
  first well also any over such our most even made many must before through back years where much your way down should because
  each just those people how too little state good make world still own see work long get here between both life being under
  never day same another know while last might great old year off come since against came right used take three`.split(
    /\s+/,
  );

const answers = new Map<number, string>();

/** Each turn has its own words. One answer repeated would compress to nothing, and hide what storing a history costs. */
export function answerOf(turn: number): string {
  let answer = answers.get(turn) ?? '';
  if (answer) return answer;
  for (let seed = turn + 1; answer.length < CHUNKS * CHUNK_CHARS;) {
    seed = (seed * 48_271) % 2_147_483_647;
    answer += `${WORDS[seed % WORDS.length]} `;
  }
  answers.set(turn, (answer = `${answer.slice(0, CHUNKS * CHUNK_CHARS - 1)}.`));
  return answer;
}
