import { Module } from '@nestjs/common';
import { AsrModule } from '../asr/index.js';
import { KnowledgeModule } from '../knowledge/index.js';
import { LedgerModule } from '../ledger/index.js';
import { QueueModule, WakeupsModule } from '../platform/index.js';
import { SessionsModule } from '../sessions/index.js';
import { StorageModule } from '../storage/index.js';
import { Budgets } from './budgets/budgets.js';
import { BudgetsResolver } from './budgets/budgets.resolver.js';
import { ProgressReporter } from './calls/progress-reporter.js';
import { RuleCheck } from './calls/rule-check.js';
import { ToolConnections } from './calls/tool-connections.js';
import { AnswerClientToolsCommand } from './commands/answer-client-tools.command.js';
import { CancelRunCommand } from './commands/cancel-run.command.js';
import { CardPresser } from './commands/card-presser.js';
import { CommandsResolver } from './commands/commands.resolver.js';
import { DecisionChecker } from './commands/decision-checker.js';
import { DeleteSessionCommand } from './commands/delete-session.command.js';
import { EraseUserCommand } from './commands/erase-user.command.js';
import { ImportTurnCommand } from './commands/import-turn.command.js';
import { MessageAttachments } from './commands/message-attachments.js';
import { PerformCardActionCommand } from './commands/perform-card-action.command.js';
import { RegenerateCommand } from './commands/regenerate.command.js';
import { ResumeRunCommand } from './commands/resume-run.command.js';
import { RetryRunCommand } from './commands/retry-run.command.js';
import { SessionLock } from './commands/session-lock.js';
import { StartRunCommand } from './commands/start-run.command.js';
import { ContextBuilder } from './context/context-builder.js';
import { ContextImages } from './context/context-images.js';
import { RecentHistories } from './context/recent-histories.js';
import { SideModel } from './context/side-model.js';
import { Summarizer } from './context/summary/summarizer.js';
import { Titles } from './context/titles.js';
import { AgentHosts } from './definitions/agent-hosts.js';
import { Agents } from './definitions/agents.js';
import { AgentsResolver } from './definitions/agents.resolver.js';
import { STAGE_PROVIDERS } from './definitions/stage.providers.js';
import { TimeoutWarnings } from './definitions/timeout-warnings.js';
import { AttachmentReader } from './documents/attachment-reader.js';
import { MessageDocuments } from './documents/message-documents.js';
import { AskStep } from './loop/ask-step.js';
import { ModelStep } from './loop/model-step.js';
import { RunLoop } from './loop/run-loop.js';
import { StoreStep } from './loop/store-step.js';
import { ToolStep } from './loop/tool-step.js';
import { UnknownOutcomes } from './outcomes/unknown-outcomes.js';
import { ReadToolResultTool } from './results/read-tool-result.tool.js';
import { Callbacks } from './tasks/callbacks.js';
import { Tasks } from './tasks/tasks.js';
import { ChildRuns } from './waits/child-runs.js';
import { AfterCommit } from './worker/after-commit.js';
import { FaultPoints } from './worker/fault-points.js';
import { Heartbeat } from './worker/heartbeat.js';
import { JobIntake } from './worker/job-intake.js';
import { Retention } from './worker/retention.js';
import { RUN_QUEUE, RunQueue } from './worker/run-queue.js';
import { RunWatch } from './worker/run-watch.js';
import { RunWorker } from './worker/run-worker.js';
import { Sweeper } from './worker/sweeper.js';
import { TextFlusher } from './worker/text-flusher.js';

const COMMANDS = [
  StartRunCommand,
  ResumeRunCommand,
  AnswerClientToolsCommand,
  RetryRunCommand,
  RegenerateCommand,
  ImportTurnCommand,
  CancelRunCommand,
  PerformCardActionCommand,
  DeleteSessionCommand,
  EraseUserCommand,
];

@Module({
  imports: [
    SessionsModule,
    LedgerModule,
    KnowledgeModule,
    StorageModule,
    AsrModule,
    WakeupsModule,
    QueueModule.register(RUN_QUEUE),
  ],
  providers: [
    ...COMMANDS,
    CommandsResolver,
    SessionLock,
    DecisionChecker,
    CardPresser,
    MessageAttachments,
    MessageDocuments,
    AttachmentReader,
    ...STAGE_PROVIDERS,
    Agents,
    AgentHosts,
    AgentsResolver,
    TimeoutWarnings,
    ChildRuns,
    Tasks,
    UnknownOutcomes,
    Budgets,
    BudgetsResolver,
    JobIntake,
    ContextBuilder,
    ContextImages,
    RecentHistories,
    SideModel,
    Summarizer,
    Titles,
    RunLoop,
    ModelStep,
    RuleCheck,
    AskStep,
    ToolStep,
    ProgressReporter,
    Callbacks,
    StoreStep,
    ReadToolResultTool,
    ToolConnections,
    RunWorker,
    RunWatch,
    RunQueue,
    AfterCommit,
    Heartbeat,
    Sweeper,
    Retention,
    TextFlusher,
    FaultPoints,
  ],
  exports: [...COMMANDS, Agents, SessionLock, Callbacks, FaultPoints, RunWatch],
})
export class AgentModule {}
