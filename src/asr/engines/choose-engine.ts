import type { AsrSettings } from '../../platform/index.js';
import { CommandEngine, PocketsphinxEngine } from './command-engine.js';
import { EndpointEngine } from './endpoint-engine.js';
import type { SpeechEngine } from './speech-engine.js';

export function chooseEngine(settings: AsrSettings): SpeechEngine {
  if (settings.model) return new EndpointEngine(settings.model, settings);
  return settings.command ? new CommandEngine(settings.command) : new PocketsphinxEngine();
}
