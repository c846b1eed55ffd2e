import { Logger } from '@nestjs/common';
import { FairSlots, TercetError } from '../../platform/index.js';
import { runProgram } from '../../storage/index.js';
import type { Recording, SpeechEngine } from './speech-engine.js';

const SET_AN_ENGINE =
  'Set TERCET_ASR_MODEL for a transcription endpoint, or TERCET_ASR_COMMAND for a local program such as whisper.cpp';

/** A local program that is given a WAV file and prints its text. */
export class CommandEngine implements SpeechEngine {
  readonly name: string;
  private readonly logger = new Logger('Speech');
  private readonly turns = new FairSlots(2);

  /** `{file}` and `{language}` in the arguments are filled in. With no `{file}`, the path goes last. */
  constructor(private readonly command: string[]) {
    this.name = command[0] ?? '';
  }

  async transcribe({ owner, wav, language = 'auto' }: Recording, signal: AbortSignal): Promise<string> {
    if (!wav) throw this.notInstalled('ffmpeg');
    const template = this.command.some((part) => part.includes('{file}')) ? this.command : [...this.command, '{file}'];
    const command = template.map((part) => part.replaceAll('{language}', language).replaceAll('{file}', () => wav));

    const result = await this.turns.run(owner, () => runProgram(command, signal), signal);
    if (!result) throw this.notInstalled(this.name);
    if (!result.succeeded) {
      this.logger.warn(`${this.name} failed: ${result.stderr.slice(-500).trim()}`);
      throw new TercetError('UPSTREAM_FAILED', "The local speech engine failed. The server's log has its reason.");
    }
    // whisper.cpp marks pauses in this way, and prints a line for each phrase.
    return result.stdout.replaceAll('[BLANK_AUDIO]', '').replace(/\s+/g, ' ');
  }

  protected notInstalled(program: string): TercetError {
    return new TercetError('UNAVAILABLE', `TERCET_ASR_COMMAND needs "${program}", which is not installed.`);
  }
}

/** The fallback when nothing is set. It knows only English, and is good for little more than short commands. */
export class PocketsphinxEngine extends CommandEngine {
  constructor() {
    super(['pocketsphinx_continuous', '-infile', '{file}']);
  }

  override async transcribe(recording: Recording, signal: AbortSignal): Promise<string> {
    if (!recording.language || recording.language === 'en') return super.transcribe(recording, signal);
    throw new TercetError('UNAVAILABLE', `No speech engine is set up for "${recording.language}". ${SET_AN_ENGINE}.`);
  }

  protected override notInstalled(): TercetError {
    const message = `No speech engine is set up. ${SET_AN_ENGINE}, or install ffmpeg, pocketsphinx and pocketsphinx-en-us.`;
    return new TercetError('UNAVAILABLE', message);
  }
}
