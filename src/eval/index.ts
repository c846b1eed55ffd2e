export { callerSchema } from './caller-schema.js';
export { openAgent } from './open-agent.js';
export { EvalOutput } from './prompt/eval-output.js';
export { evaluatePrompt } from './prompt/evaluate-prompt.js';
