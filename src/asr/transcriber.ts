import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { Owner } from '../auth/index.js';
import type { Spend } from '../ledger/index.js';
import { badInput, quoted, Settings, storableText, TercetError } from '../platform/index.js';
import {
  type Content,
  decodeAudio,
  type DecodedAudio,
  durationOf,
  mediaTypeOf,
  spool,
  withScratch,
} from '../storage/index.js';
import { findSpeech } from './audio/find-speech.js';
import { chooseEngine } from './engines/choose-engine.js';
import type { Recording, SpeechEngine } from './engines/speech-engine.js';

export interface TranscribeOptions {
  owner: Owner;
  /** Called as each request to the engine ends. */
  onRequest?(request: Pick<Spend, 'at' | 'model' | 'outcome' | 'audioMs'>): void;
  /** A BCP 47 tag. A function is called once the content has ended, since a form may name it after the file. */
  language?: string | null | undefined | (() => string | undefined);
  signal?: AbortSignal | undefined;
}

/** Turns a recording into text, and keeps nothing. */
@Injectable()
export class Transcriber {
  readonly engine: SpeechEngine;

  constructor(private readonly settings: Settings) {
    this.engine = chooseEngine(settings.asr);
  }

  transcribe(content: Content, options: TranscribeOptions): Promise<string> {
    const { owner, language: tag, signal } = options;
    const { limits } = this.settings;
    return withScratch(async (folder) => {
      const original = join(folder, 'upload');
      await spool(content, original, limits, 'audioBytes');
      const language = parseLanguage(typeof tag === 'function' ? tag() : tag);
      const type = await mediaTypeOf(original, ['audio']);
      const parts = await this.partsOf(await decodeAudio(original, type, owner, limits, signal));

      return this.inTime(signal, async (both) => {
        const texts: string[] = [];
        for (const wav of parts) texts.push(await this.ask({ original, type, wav, language, owner }, both, options));
        return storableText(texts.flatMap((text) => text.trim() || []).join(' '));
      });
    });
  }

  private async ask(recording: Recording, signal: AbortSignal, options: TranscribeOptions): Promise<string> {
    const request = {
      at: new Date(),
      model: this.engine.name,
      audioMs: recording.wav ? await durationOf(recording.wav) : 0,
    };
    try {
      const text = await this.engine.transcribe(recording, signal);
      options.onRequest?.({ ...request, outcome: 'succeeded' });
      return text;
    } catch (error) {
      options.onRequest?.(
        signal.aborted ? { ...request, outcome: 'cancelled' } : { ...request, outcome: 'failed', audioMs: 0 },
      );
      throw error;
    }
  }

  /** The WAV files for the engine. Without ffmpeg there is one part with no such file: the original, unchecked. */
  private async partsOf(audio: DecodedAudio | undefined): Promise<(string | undefined)[]> {
    const { splitSeconds } = this.settings.asr;
    if (audio) return findSpeech(audio, splitSeconds);
    if (splitSeconds)
      throw new TercetError('UNAVAILABLE', 'TERCET_ASR_SPLIT_SECONDS needs "ffmpeg", which is not installed.');
    return [undefined];
  }

  private async inTime(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<string>) {
    const { transcriptionMs } = this.settings.limits;
    const late = new AbortController();
    const message = `The speech engine took longer than ${transcriptionMs / 1000} seconds (limits.transcriptionMs).`;
    const timer = setTimeout(() => late.abort(new TercetError('UPSTREAM_FAILED', message)), transcriptionMs);
    return work(signal ? AbortSignal.any([signal, late.signal]) : late.signal).finally(() => clearTimeout(timer));
  }
}

/** Engines want the language alone: `en`, and not `en-US`. */
function parseLanguage(tag: string | null | undefined): string | undefined {
  if (!tag?.trim() || tag === 'auto') return undefined;
  const language = /^([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*$/i.exec(tag.trim())?.[1];
  if (language) return language.toLowerCase();
  const shown = quoted(tag);
  throw badInput(`language must be a tag such as "en" or "pt-BR", but is ${shown}.`);
}
