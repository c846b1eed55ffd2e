import { openAsBlob } from 'node:fs';
import { Logger } from '@nestjs/common';
import type { OpenAI } from 'openai';
import { type AsrSettings, beginningOf, messageOf, TercetError } from '../../platform/index.js';
import type { Recording, SpeechEngine } from './speech-engine.js';

/** What `/audio/transcriptions` takes as it is. It goes by the file's extension. */
const TAKEN = ['wav', 'mp3', 'm4a', 'webm', 'ogg', 'flac'];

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
    const hint = this.settings.languageField === 'languages' ? { languages: [language] } : { language };

    const client = await (this.client ??= this.connect());
    const reply: unknown = await client.audio.transcriptions
      .create({ file, model: this.name, ...(language && hint) }, { signal })
      .catch((error: unknown) => Promise.reject(signal.aborted ? signal.reason : this.failure(error)));
    if (reply instanceof Object && 'text' in reply && typeof reply.text === 'string') return reply.text;
    throw new TercetError('UPSTREAM_FAILED', 'The speech endpoint sent no transcript. Check TERCET_ASR_BASE_URL.');
  }

  private async connect(): Promise<OpenAI> {
    const { EndpointClient } = await import('../../platform/openai/index.js');
    return new EndpointClient(this.settings);
  }

  /** A provider's own words may quote the key, so they go only to the log, and without it. */
  private failure(error: unknown): TercetError {
    const { apiKey } = this.settings;
    const words = apiKey ? messageOf(error).replaceAll(apiKey, '[key]') : messageOf(error);
    this.logger.warn(`The speech endpoint failed: ${beginningOf(words, 500)}`);
    const { status } = error as { status?: number };
    const message = status
      ? `The speech endpoint answered ${status}. ${ADVICE[status] ?? "The server's log has its reason."}`
      : 'The speech endpoint could not be reached, or broke off. Check TERCET_ASR_BASE_URL.';
    return new TercetError('UPSTREAM_FAILED', message);
  }
}
