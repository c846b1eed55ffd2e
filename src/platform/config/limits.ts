import { LONGEST_TIMER_MS } from '../time/longest-timer.js';

const KiB = 1024;
const MiB = 1024 * KiB;
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** The config's `limits`, with their defaults. Each is a positive whole number. */
export const DEFAULT_LIMITS = {
  messageChars: 200_000,
  messageAttachments: 10,
  jsonBodyBytes: 2 * MiB,
  agUiBodyBytes: 32 * MiB,
  headerBytes: 64 * KiB,
  jsonValues: 200_000,
  listItems: 1000,

  imageBytes: 30 * MiB,
  imagePixels: 210_000_000,
  imageMemoryBytes: 512 * MiB,
  audioBytes: 25 * MiB,
  audioDurationMs: 10 * MINUTE,
  transcriptionMs: 5 * MINUTE,
  documentBytes: 50 * MiB,
  documentExpandedBytes: 256 * MiB,
  documentPages: 5000,
  documentChars: 5_000_000,
  documentReadMs: MINUTE,
  documentMemoryBytes: 1024 * MiB,
  uploadsPerMinute: 120,
  transcriptionsPerMinute: 60,
  userUploadBytes: 5120 * MiB,
  unattachedUploadMs: 24 * HOUR,
  signedUrlMs: 15 * MINUTE,

  graphqlDepth: 12,
  graphqlCost: 100_000,
  graphqlComparisons: 100_000,
  graphqlReplyBytes: 32 * MiB,
  pageSize: 200,
  snapshotTurns: 500,
  snapshotBytes: 16 * MiB,

  sessionWaitingRuns: 20,
  replacedTurns: 1000,
  sessionTasks: 100,
  followUpChain: 10,
  userSchedules: 100,
  scheduleIntervalMs: MINUTE,
  scheduleFailures: 3,
  outputTries: 3,
  socketSubscriptions: 100,
  mcpConnections: 200,

  runModelCalls: 25,
  runWorkingMs: 10 * MINUTE,
  runTokens: 2_000_000,
  runDelegations: 10,
  delegationDepth: 3,
  delegationMs: HOUR,
  modelFirstTokenMs: 3 * MINUTE,
  modelSilenceMs: MINUTE,
  modelCooldownMs: 30_000,
  replyChars: 2_500_000,
  replyCalls: 128,
  toolTimeoutMs: MINUTE,
  backgroundTimeoutMs: HOUR,
  callbackTimeoutMs: 24 * HOUR,
  configFunctionMs: 10_000,
  deployMs: 10 * MINUTE,
  databaseWaitMs: MINUTE,

  approvalLifeMs: 24 * HOUR,
  eventPackingMs: 10 * MINUTE,
  eventRetentionMs: 7 * 24 * HOUR,

  deliveryTimeoutMs: 30_000,
  deliveryRetryMs: 3 * 24 * HOUR,
  failedDeliveryMs: 30 * 24 * HOUR,

  contextTokens: 100_000,
  contextImages: 4,

  inlineDocumentTokens: 12_000,
  userKnowledgeChars: 100_000_000,
  sharedKnowledgeChars: 1_000_000_000,
  documentsPerMinute: 600,
  searchesPerMinute: 3000,
  chatSearchesPerMinute: 120,
  searchedMessages: 20_000,
  userMemories: 200,
  memoryChars: 500,

  inlineResultBytes: 16 * KiB,
  toolResultBytes: 50 * MiB,
};

export type Limits = typeof DEFAULT_LIMITS;

/** Those that an agent may set for itself. The others hold for a whole process. */
export const AGENT_LIMITS = [
  'runModelCalls',
  'runWorkingMs',
  'runTokens',
  'runDelegations',
  'delegationDepth',
  'delegationMs',
  'modelFirstTokenMs',
  'modelSilenceMs',
  'approvalLifeMs',
  'contextTokens',
] as const satisfies (keyof Limits)[];

/** The wait for a first token follows `modelSilenceMs` unless it is set, so that one setting suits a slow model. */
export function resolveLimits(written: Partial<Limits> = {}): Limits {
  const given = Object.fromEntries(Object.entries(written).filter(([, value]) => value !== undefined));
  const silenceMs = written.modelSilenceMs ?? DEFAULT_LIMITS.modelSilenceMs;
  return { ...DEFAULT_LIMITS, modelFirstTokenMs: Math.min(3 * silenceMs, LONGEST_TIMER_MS), ...given };
}
