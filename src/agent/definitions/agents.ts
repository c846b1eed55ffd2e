import { Inject, Injectable, type OnApplicationBootstrap, Optional } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { type Caller, can, ownerOf, readCaller } from '../../auth/index.js';
import { type ChatModel, createChatModel, ModelWrapper } from '../../llm/index.js';
import {
  type AgentConfig,
  type AgentSettings,
  ConfigError,
  DEFAULT_AGENT,
  type Limits,
  LRUCache,
  quoted,
  Settings,
  STAGE_NAMES,
  type StageName,
  type StageSettings,
  TercetError,
} from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import { type Tool, ToolRegistry } from '../../tools/index.js';
import { AttachmentReader } from '../documents/attachment-reader.js';
import { ATTACHED_DOCUMENT } from '../documents/message-documents.js';
import { answeringOnly } from '../stages/answer-only.js';
import { delegateToolName } from '../stages/delegates.js';
import { stagesForOutput } from '../stages/output.js';
import { type Agent, type AgentDefinition, type AgentInfo, STAGES, type Stages } from './agent.js';
import { type AgentFunction, AGENTS_CONFIG, type AgentsConfig } from './agents-config.js';
import { callAgentFunction, callConfigFunction, configFault, refusalOf } from './call-config-function.js';
import { isRefusal, Refusal } from './refusal.js';
import { describeStage } from './stage.providers.js';

const CACHED_MODELS = 1000;

/** Turns an agent's name and a caller into the agent. Each method throws a `TercetError` if the team's function fails. */
@Injectable()
export class Agents implements OnApplicationBootstrap {
  /** Those that this process knows, whoever may use them. */
  readonly names: string[];
  private readonly written: Map<string, AgentConfig | AgentFunction>;
  private readonly fixed = new Map<string, AgentDefinition>();
  private readonly models = new LRUCache<string, ChatModel>({ max: CACHED_MODELS });

  constructor(
    @Inject(AGENTS_CONFIG) private readonly config: AgentsConfig,
    @Inject(STAGES) private readonly shared: Stages,
    private readonly registry: ToolRegistry,
    private readonly reader: AttachmentReader,
    private readonly settings: Settings,
    @Optional() private readonly wrapper?: ModelWrapper,
  ) {
    this.written = new Map(Object.entries({ [DEFAULT_AGENT]: {}, ...config.agents }));
    this.names = [...this.written.keys()];
  }

  onApplicationBootstrap(): void {
    const clashes = this.names.map(delegateToolName).filter((name) => this.config.agents && this.registry.find(name));
    const faults = clashes.map((name) => `The tool "${name}" has the name by which an agent is asked. Rename one.`);
    for (const [name, written] of this.written) {
      if (typeof written === 'function') continue;
      const defined = this.define(name, written);
      if ('faults' in defined) faults.push(...defined.faults);
      else this.fixed.set(name, defined);
    }
    if (faults.length > 0) throw new ConfigError(faults);
  }

  knows(name: string): boolean {
    return this.written.has(name);
  }

  /** Undefined if the agent is a function of the caller. */
  fixedSettingsOf(name: string): AgentSettings | undefined {
    return this.fixed.get(name)?.settings;
  }

  /** Undefined if it is unknown here, or does not exist to this caller. */
  async find(name: string, caller: Caller): Promise<AgentDefinition | undefined> {
    const written = this.written.get(name);
    if (typeof written !== 'function') return this.fixed.get(name);

    const returned = await callAgentFunction(name, written, caller, this.settings.limits);
    if (!returned) return undefined;
    const defined = this.define(name, returned);
    if ('faults' in defined) throw configFault(`A function returned wrong settings. ${defined.faults.join(' ')}`);
    return defined;
  }

  /** One that the caller may not use gets the same error as one that is unknown. */
  async get(name: string, caller: Caller): Promise<AgentDefinition> {
    const definition = await this.find(name, caller);
    if (!definition) throw noSuchAgent(name);
    return definition;
  }

  /** With its tools and delegates, as a run needs it. */
  async resolve(
    run: Pick<Run, 'agent' | 'caller' | 'lineage'> & Partial<Pick<Run, 'outputSchema' | 'untrusted' | 'replaces'>>,
  ): Promise<Agent> {
    const { agent: name, caller, lineage, outputSchema } = run;
    const above = lineage?.agents ?? [];
    const [{ settings, stages }, ...depths] = await Promise.all([
      this.get(name, caller),
      ...above.map((asker, at) => this.depthAllowedBy(asker, above[at + 1] ?? name, caller)),
    ]);
    const { limits } = settings;
    const mayDelegate = above.length < Math.min(limits.delegationDepth, ...depths);
    const [tools, delegates] = await Promise.all([
      this.registry.toolsOf(caller, settings),
      this.list(caller, mayDelegate ? settings.delegates : []),
    ]);
    // Or a model that was led astray could have another agent do what it may not.
    const askAfterUntrusted = settings.askAfterUntrusted || lineage?.askAfterUntrusted === true;
    const agent = {
      name,
      stages: outputSchema ? stagesForOutput(stages) : stages,
      tools: run.untrusted?.includes(ATTACHED_DOCUMENT) ? this.reader.addTo(tools) : tools,
      limits,
      delegates,
      askAfterUntrusted,
    };
    return run.replaces?.resultsOf ? answeringOnly(agent) : agent;
  }

  /** For a tool's code that runs outside a run: a button, or the preview of an edit. Undefined if the caller lacks it. */
  async findTool(agent: string, caller: Caller, name: string): Promise<Tool | undefined> {
    const definition = await this.find(agent, caller);
    const tools = definition && (await this.registry.toolsOf(caller, definition.settings));
    // With no agents, a stage's list is nobody's permission, and a card's buttons outlive it.
    if (!this.config.agents) return tools?.find(name);
    return STAGE_NAMES.flatMap((stage) => tools?.forStage(stage) ?? []).find((tool) => tool.name === name);
  }

  /** Those that exist to the caller. One whose function fails is listed, so that a message to it is told why. */
  async list(caller: Caller, names = this.names): Promise<AgentInfo[]> {
    const describe = async (name: string): Promise<AgentInfo[]> => {
      try {
        const definition = await this.find(name, caller);
        return definition ? [{ name, description: definition.settings.description }] : [];
      } catch (error) {
        return error instanceof TercetError && error.code === 'FORBIDDEN' ? [] : [{ name, description: null }];
      }
    };
    return (await Promise.all(names.map(describe))).flat();
  }

  /** Whether the config has a say in which messages are accepted. If not, every one goes to `default`. */
  get hasRules(): boolean {
    return this.config.agents !== undefined || this.config.beforeRun !== undefined;
  }

  /** Throws if `beforeRun` does. */
  async admit(caller: Caller, agent: string, text: string): Promise<void> {
    const { beforeRun } = this.config;
    if (!beforeRun) return;
    const call = () => beforeRun({ caller: structuredClone(caller), agent, text });
    // Someone who wrote `return false` or `return new Refusal()` did not mean to let the message in.
    const returned = await callConfigFunction('beforeRun', this.settings.limits.configFunctionMs, call);
    if (returned === false || isRefusal(returned)) throw refusalOf(returned || new Refusal());
  }

  /** The caller as they are now. Throws `FORBIDDEN` if nothing is to run for them any more. */
  async refresh(caller: Caller): Promise<Caller> {
    const { refreshCaller } = this.config;
    if (!refreshCaller) return caller;
    const call = () => refreshCaller(structuredClone(caller));
    const returned = await callConfigFunction('refreshCaller', this.settings.limits.configFunctionMs, call);
    if (!returned) throw new TercetError('FORBIDDEN', 'Its user may no longer have anything done for them.');
    const fresh = readCaller(returned);
    if (typeof fresh === 'string') throw configFault(`refreshCaller returned no caller: ${fresh}.`);
    if (can(fresh, 'run.continue', ownerOf(caller))) return fresh;
    throw configFault('refreshCaller returned another userId or tenantId than it was given.');
  }

  /** A child goes on only while each agent above it may still ask the next. One that is unknown here cannot be checked. */
  private async depthAllowedBy(asker: string, asked: string, caller: Caller): Promise<number> {
    if (!this.knows(asker)) return Infinity;
    const { delegates, limits } = (await this.get(asker, caller)).settings;
    if (delegates.includes(asked)) return limits.delegationDepth;
    throw new TercetError('FORBIDDEN', `The agent "${asker}" may no longer ask "${asked}".`);
  }

  private define(name: string, written: unknown): AgentDefinition | { faults: string[] } {
    const settings = this.settings.resolveAgent(name, written);
    if ('faults' in settings) return settings;
    const sharedFaults = this.registry.faultsOf(this.settings);
    const faults = this.registry.faultsOf(settings).filter((fault) => !sharedFaults.includes(fault));
    if (faults.length > 0) return { faults: faults.map((fault) => `Agent "${name}": ${fault}`) };

    const stageOf = (stage: StageName) => {
      const model = this.modelOf(stage, settings);
      return { ...describeStage(stage, settings), model: this.wrapper?.wrap(model, stage) ?? model };
    };
    const stages = {
      intent: stageOf('intent'),
      execution: stageOf('execution'),
      organization: stageOf('organization'),
    };
    return { settings, stages };
  }

  /** By all that a client is made from, so that two tenants share one only if their endpoint and key are the same. */
  private modelOf(stage: StageName, { stages, limits }: AgentSettings): ChatModel {
    const keyOf = (settings: StageSettings, { modelFirstTokenMs, modelSilenceMs }: Limits) =>
      createHash('sha256')
        .update(JSON.stringify([stage, { ...settings, tools: [] }, modelFirstTokenMs, modelSilenceMs]))
        .digest('base64');
    const key = keyOf(stages[stage], limits);
    if (key === keyOf(this.settings.stages[stage], this.settings.limits)) return this.shared[stage].model;
    let model = this.models.get(key);
    if (!model) this.models.set(key, (model = createChatModel(stage, stages[stage], limits)));
    return model;
  }
}

export function noSuchAgent(name: string): TercetError {
  return new TercetError('NOT_FOUND', `There is no agent ${quoted(name)}. The query "agents" lists yours.`);
}
