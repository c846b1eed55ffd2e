export default { limits: { contextTokens: 7000, modelSilenceMs: 120_000 } };
