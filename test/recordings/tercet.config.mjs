// What the shipped suite was recorded with. A small model can ramble or go round in circles, so both are cut short.
const brief = { maxTokens: 200 };

export default {
  stages: { intent: brief, execution: brief, organization: brief },
  limits: { contextTokens: 7000, modelSilenceMs: 120_000, runModelCalls: 8 },
};
