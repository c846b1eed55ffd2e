export * from './chat.js';
export { createChatModel } from './create-chat-model.js';
export { estimateTokens, IMAGE_TOKENS, messageTokens, textTokens } from './estimate-tokens.js';
export { measureServers } from './trials/measure-servers.js';
export { tryModel } from './trials/try-model.js';
export { ModelWrapper } from './model-wrapper.js';
