import type { ChatModel } from './chat.js';

/** If a global module provides one, each stage's model passes through it. Scenarios record and replay with it. */
export abstract class ModelWrapper {
  abstract wrap(model: ChatModel, stage: string): ChatModel;
}
