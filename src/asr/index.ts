export { AsrModule } from './asr.module.js';
export { AsrService } from './asr.service.js';
export { Transcriber } from './transcriber.js';
export { trySpeech } from './try-speech.js';
