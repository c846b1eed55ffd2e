import { createOpenAI } from '@ai-sdk/openai';
import { defineAgent } from 'eve';
import { MODEL } from '../../../workload.ts';

export default defineAgent({
  model: createOpenAI().chat(MODEL),
  modelContextWindowTokens: 128_000,
  defaultTools: false,
});
