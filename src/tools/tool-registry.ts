import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Caller } from '../auth/index.js';
import { ConfigError, messageOf, Settings, STAGE_NAMES, type StageName } from '../platform/index.js';
import { definitionFaults } from './definition-faults.js';
import type { ToolDefinition } from './tool-definition.js';
import { listFaults, matches } from './tool-list.js';
import type { ToolSet } from './tool-set.js';
import type { ToolWrapper } from './tool-wrapper.js';
import { Tool } from './tool.js';

@Injectable()
export class ToolRegistry implements OnApplicationBootstrap {
  private readonly local = new Map<string, Tool>();
  private readonly remote = new Map<string, Map<string, Tool>>();
  private readonly byStage = new Map<StageName, Tool[]>();
  private readonly companions = new Set<string>();
  private readonly faults: string[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly wrapper?: ToolWrapper,
  ) {}

  /** For use while modules start. A bad definition stops the start, together with all the others. */
  add(definition: ToolDefinition): void {
    this.faults.push(...this.addTo(this.local, definition));
  }

  /** Adds a tool that others depend on. A stage that has any tool gets it too, listed or not. */
  addCompanion(definition: ToolDefinition): void {
    this.companions.add(definition.name);
    this.add(definition);
  }

  /** Replaces the tools of the server whose names begin with `prefix`, and returns why any were left out. */
  setRemote(prefix: string, definitions: ToolDefinition[]): string[] {
    const tools = new Map<string, Tool>();
    this.remote.set(prefix, tools);
    this.byStage.clear();
    return definitions.flatMap((definition) => this.addTo(tools, definition));
  }

  async toolsOf(_caller: Caller): Promise<ToolSet> {
    return { find: (name) => this.find(name), forStage: (stage) => this.forStage(stage), isConnecting: () => false };
  }

  find(name: string): Tool | undefined {
    return this.groups()
      .find((tools) => tools.has(name))
      ?.get(name);
  }

  /** Sorted by name, so that every process sends a model the same bytes. */
  forStage(stage: StageName): Tool[] {
    let tools = this.byStage.get(stage);
    if (!tools) {
      const entries = this.settings.stages[stage].tools;
      const all = this.groups().flatMap((group) => [...group.values()]);
      const listed = (tool: Tool) => entries.some((entry) => matches(entry, tool.name));
      tools = (all.some(listed) ? all : [])
        .filter((tool) => listed(tool) || this.companions.has(tool.name))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      this.byStage.set(stage, tools);
    }
    return tools;
  }

  onApplicationBootstrap(): void {
    // A tool that was refused would be reported a second time as missing from a list.
    if (this.faults.length > 0) throw new ConfigError(this.faults);
    const faults = STAGE_NAMES.flatMap((stage) =>
      listFaults(stage, this.settings.stages[stage].tools, [...this.local.keys()], [...this.remote.keys()]),
    );
    if (faults.length > 0) throw new ConfigError(faults);
  }

  private groups(): Map<string, Tool>[] {
    return [this.local, ...this.remote.values()];
  }

  private addTo(tools: Map<string, Tool>, definition: ToolDefinition): string[] {
    const label = typeof definition?.name === 'string' ? `Tool "${definition.name}"` : 'A tool with no name';
    const faults = definitionFaults(definition);
    if (faults.length > 0) return faults.map((fault) => `${label}: ${fault}`);
    if (this.find(definition.name)) return [`${label} is registered twice. Rename one of the two.`];
    try {
      tools.set(definition.name, new Tool(this.wrapper?.wrap(definition) ?? definition, this.settings.limits));
    } catch (error) {
      return [`${label}: input cannot be used: ${messageOf(error)}.`];
    }
    this.byStage.clear();
    return [];
  }
}
