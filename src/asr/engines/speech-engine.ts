import type { Owner } from '../../auth/index.js';
import type { AudioType } from '../../storage/index.js';

export interface Recording {
  owner: Owner;
  /** The file as it was sent. */
  original: string;
  type: AudioType;
  /** The same, or a part of it, as 16 kHz mono WAV, where ffmpeg is installed. */
  wav: string | undefined;
  /** ISO 639, such as `en`. */
  language: string | undefined;
}

export interface SpeechEngine {
  readonly name: string;
  /** Rejects with a `TercetError`, or with the signal's reason. */
  transcribe(recording: Recording, signal: AbortSignal): Promise<string>;
}
