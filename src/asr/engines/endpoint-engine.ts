import { openAsBlob } from 'node:fs';
import { Logger } from '@nestjs/common';
import type { OpenAI } from 'openai';
import {
  type AsrSettings,
  beginningOf,
  LONGEST_TIMER_MS,
  messageOf,
  OPENAI_URL,
  TercetError,
  whyUnreachable,
} from '../../platform/index.js';
import { SAMPLE_RATE, WAV_HEADER_BYTES } from '../../storage/index.js';
import type { Recording, SpeechEngine } from './speech-engine.js';

/** What `/audio/transcriptions` takes as it is. It goes by the file's extension. */
const TAKEN = ['wav', 'mp3', 'm4a', 'webm', 'ogg', 'flac'];

/** Whisper hears 30 seconds at a time, and some servers drop the rest without a word. */
const WHISPER_WINDOW_BYTES = WAV_HEADER_BYTES + 30 * SAMPLE_RATE * 2;

const ADVICE: Record<number, string> = {
  401: 'Check TERCET_ASR_API_KEY.',
  403: 'Check TERCET_ASR_API_KEY.',
  404: 'Check TERCET_ASR_BASE_URL and TERCET_ASR_MODEL.',
  413: 'Send a shorter recording.',
  429: 'Try again shortly.',
};

/** An OpenAI-compatible transcription endpoint. */
export class EndpointEngine implements SpeechEngine {
  private readonly logger = new Logger('Speech');
  private client: Promise<OpenAI> | undefined;
  private warnedOfLength = false;

  constructor(
    readonly name: string,
    private readonly settings: AsrSettings,
  ) {}

  async transcribe({ original, type, wav, language }: Recording, signal: AbortSignal): Promise<string> {
    if (!wav && !TAKEN.includes(type.extension)) {
      const message = `Send one of ${TAKEN.join(', ')}. For ${type.extension} the server needs ffmpeg installed.`;
      throw new TercetError('UNSUPPORTED_MEDIA', message);
    }
    const [name, mimeType] = wav ? ['audio.wav', 'audio/wav'] : [`audio.${type.extension}`, type.mimeType];
    const file = new File([await openAsBlob(wav ?? original)], name, { type: mimeType });
    if (wav && file.size > WHISPER_WINDOW_BYTES) this.warnOfLength();
    const hint = this.settings.languageField === 'languages' ? { languages: [language] } : { language };

    const client = await (this.client ??= this.connect());
    const reply: unknown = await client.audio.transcriptions
      .create({ file, model: this.name, ...(language && hint) }, { signal })
      .catch((error: unknown) => Promise.reject(signal.aborted ? signal.reason : this.failure(error)));
    if (reply instanceof Object && 'text' in reply && typeof reply.text === 'string') return reply.text;
    throw new TercetError('UPSTREAM_FAILED', 'The speech endpoint sent no transcript. Check TERCET_ASR_BASE_URL.');
  }

  private warnOfLength(): void {
    const { baseUrl = OPENAI_URL, splitSeconds } = this.settings;
    if (this.warnedOfLength || splitSeconds || baseUrl === OPENAI_URL) return;
    this.warnedOfLength = true;
    this.logger.warn(
      'A recording of more than 30 seconds was sent whole. If its transcript stops early, set TERCET_ASR_SPLIT_SECONDS=30.',
    );
  }

  private async connect(): Promise<OpenAI> {
    const { EndpointClient } = await import('../../platform/openai/index.js');
    // The SDK's own ten minutes would cut short a larger limits.transcriptionMs.
    return new EndpointClient(this.settings, { timeout: LONGEST_TIMER_MS });
  }

  /** A provider's own words may quote the key, so they go only to the log, and without it. */
  private failure(error: unknown): TercetError {
    const { apiKey, baseUrl = OPENAI_URL } = this.settings;
    const { status } = error as { status?: number };
    const reason = status ? messageOf(error) : whyUnreachable(error, baseUrl);
    const words = apiKey ? reason.replaceAll(apiKey, '[key]') : reason;
    this.logger.warn(`The speech endpoint failed: ${beginningOf(words, 500)}`);
    const message = status
      ? `The speech endpoint answered ${status}. ${ADVICE[status] ?? "The server's log has its reason."}`
      : 'The speech endpoint could not be reached, or broke off. Check TERCET_ASR_BASE_URL.';
    return new TercetError('UPSTREAM_FAILED', message);
  }
}
