export { AsrModule } from './asr.module.js';
export { AsrService } from './asr.service.js';
export { trySpeech } from './try-speech.js';
