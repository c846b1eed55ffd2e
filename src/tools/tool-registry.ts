import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import type { Caller } from '../auth/index.js';
import { ConfigError, LRUCache, messageOf, Settings, STAGE_NAMES, type StageName } from '../platform/index.js';
import { definitionFaults } from './definition-faults.js';
import type { ToolDefinition } from './tool-definition.js';
import { isListed, listFaults, mayHold } from './tool-list.js';
import type { ToolGroup, ToolScope, ToolSet } from './tool-set.js';
import type { ToolWrapper } from './tool-wrapper.js';
import { Tool } from './tool.js';

/** By the prefix of their tools' names. */
type Groups = [prefix: string, group: ToolGroup][];

/** `find` and `forStage` know the tools that all callers share. `toolsOf` adds those of one caller. */
@Injectable()
export class ToolRegistry implements OnApplicationBootstrap {
  /** Why each tool with an unusable schema was left out, by its name. */
  readonly leftOut = new Map<string, string>();
  private readonly logger = new Logger('Tools');
  private readonly local = new Map<string, Tool>();
  private readonly remote = new Map<string, ToolGroup>();
  private readonly perCaller = new Map<string, (caller: Caller) => Promise<ToolGroup>>();
  private readonly lists = new LRUCache<string, Tool[]>({ max: 1000 });
  private readonly companions = new Set<string>();
  private readonly faults: string[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly wrapper?: ToolWrapper,
  ) {}

  /**
   * For use while modules start. A mistake in a definition stops the start, together with all the others. Schemas are often
   * generated from another system's, so one that cannot be used costs only its own tool.
   */
  add(definition: ToolDefinition): void {
    const { mistakes = [], unusable } = this.addTo(this.local, definition);
    this.faults.push(...mistakes);
    if (unusable) this.leftOut.set(definition.name, unusable);
    this.lists.clear();
  }

  /** Adds a tool that others depend on. A stage that has any tool gets it too, listed or not. */
  addCompanion(definition: ToolDefinition): void {
    this.companions.add(definition.name);
    this.add(definition);
  }

  /** Replaces the tools of the server whose names begin with `prefix`, and returns why any were left out. */
  setRemote(prefix: string, definitions: ToolDefinition[], isConnecting = () => false): string[] {
    this.remote.delete(prefix);
    const { tools, faults } = this.build(definitions);
    this.remote.set(prefix, { tools, isConnecting });
    this.lists.clear();
    return faults;
  }

  /** For a server whose tools depend on who is calling. */
  addPerCaller(prefix: string, groupOf: (caller: Caller) => Promise<ToolGroup>): void {
    this.perCaller.set(prefix, groupOf);
  }

  /** Makes tools without registering them. A bad definition is left out, and spares the others. */
  build(definitions: ToolDefinition[]): { tools: Map<string, Tool>; faults: string[] } {
    const tools = new Map<string, Tool>();
    const outcomes = definitions.map((definition) => this.addTo(tools, definition));
    return { tools, faults: outcomes.flatMap(({ mistakes, unusable }) => mistakes ?? unusable ?? []) };
  }

  /** It waits only for a per-user server that has yet to list this caller's tools, and for five seconds at most. */
  async toolsOf(caller: Caller, scope: ToolScope = this.settings): Promise<ToolSet> {
    const servers = [...this.perCaller].filter(([prefix]) => mayHold(scope.tools, prefix));
    const groups = servers.map(async ([prefix, of]): Promise<Groups[0]> => [prefix, await of(caller)]);
    return this.setWith(await Promise.all(groups), scope);
  }

  find(name: string): Tool | undefined {
    return this.local.get(name) ?? findIn([...this.remote], name);
  }

  /** A per-user server's tools are not known until a user has connected, so any name with its prefix may be one. */
  mayHave(name: string): boolean {
    return this.find(name) !== undefined || [...this.perCaller.keys()].some((prefix) => name.startsWith(prefix));
  }

  /** Sorted by name, so that every process sends a model the same bytes. */
  forStage(stage: StageName, scope: ToolScope = this.settings): Tool[] {
    const key = JSON.stringify([scope.stages[stage].tools, scope.tools]);
    let tools = this.lists.get(key);
    if (!tools) this.lists.set(key, (tools = this.select(stage, scope, [])));
    return tools;
  }

  /** Each name in the scope's lists that is no tool's. */
  faultsOf({ stages, tools = [] }: ToolScope): string[] {
    const names = [...this.local.keys(), ...this.leftOut.keys()];
    const prefixes = [...this.remote.keys(), ...this.perCaller.keys()];
    const ownLists = STAGE_NAMES.filter((stage) => stages[stage].tools !== tools);
    return [
      ...listFaults('It', tools, names, prefixes),
      ...ownLists.flatMap((stage) => listFaults(`Stage "${stage}"`, stages[stage].tools, names, prefixes)),
    ];
  }

  /** Those of the config and the modules, which unlike a server's are the same from start to stop. */
  get localTools(): Tool[] {
    return [...this.local.values()];
  }

  onApplicationBootstrap(): void {
    for (const why of this.leftOut.values()) this.logger.error(`${why} It is left out.`);
    // A tool that was refused would be reported a second time as missing from a list.
    if (this.faults.length > 0) throw new ConfigError(this.faults);
    const faults = this.faultsOf(this.settings);
    if (faults.length > 0) throw new ConfigError(faults);
  }

  /** The shared tools are looked up at each use, since a server may connect in the middle of a run. */
  private setWith(own: Groups, scope: ToolScope): ToolSet {
    const allows = (name: string) => this.companions.has(name) || isListed(scope.tools, name);
    const signInTools = own.flatMap(([, { signIn }]) => signIn?.tool ?? []);
    const find = (name: string) =>
      allows(name) ? (this.find(name) ?? findIn(own, name)) : signInTools.find((tool) => tool.name === name);
    const groupsOf = (name: string) =>
      [...this.remote, ...own].filter(([prefix]) => name.startsWith(prefix) && allows(name)).map(([, group]) => group);
    // A stage's list is made again only when the shared one has changed.
    const ownLists = new WeakMap<Tool[], Tool[]>();
    return {
      find,
      forStage: (stage) => {
        const shared = this.forStage(stage, scope);
        if (own.length > 0 && !ownLists.has(shared)) ownLists.set(shared, this.select(stage, scope, own));
        return ownLists.get(shared) ?? shared;
      },
      isConnecting: (name) => !find(name) && groupsOf(name).some((group) => group.isConnecting()),
      signInCardFor: (name) => {
        const signIn = this.find(name) ? undefined : groupsOf(name).find((group) => group.signIn)?.signIn;
        return signIn?.tool.name === name ? undefined : signIn?.card();
      },
    };
  }

  private select(stage: StageName, scope: ToolScope, own: Groups): Tool[] {
    const entries = scope.stages[stage].tools;
    const groups = [...this.remote, ...own];
    const all = [...this.local.values(), ...groups.flatMap(([, { tools }]) => [...tools.values()])];
    const listed = [
      ...all.filter(({ name }) => isListed(entries, name) && isListed(scope.tools, name)),
      ...own.flatMap(([prefix, { signIn }]) => (signIn && mayHold(entries, prefix) ? [signIn.tool] : [])),
    ];
    const companions = listed.length > 0 ? all.filter((tool) => this.companions.has(tool.name)) : [];
    const byName = new Map([...listed, ...companions].map((tool) => [tool.name, tool]));
    return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private addTo(tools: Map<string, Tool>, definition: ToolDefinition): { mistakes?: string[]; unusable?: string } {
    const label = typeof definition?.name === 'string' ? `Tool "${definition.name}"` : 'A tool with no name';
    const faults = definitionFaults(definition);
    if (faults.length > 0) return { mistakes: faults.map((fault) => `${label}: ${fault}`) };
    if (tools.has(definition.name) || this.find(definition.name)) {
      return { mistakes: [`${label} is registered twice. Rename one of the two.`] };
    }
    try {
      tools.set(definition.name, new Tool(this.wrapper?.wrap(definition) ?? definition, this.settings.limits));
    } catch (error) {
      return { unusable: `${label}: input cannot be used: ${messageOf(error)}.` };
    }
    return {};
  }
}

function findIn(groups: Groups, name: string): Tool | undefined {
  for (const [, { tools, signIn }] of groups) {
    const tool = signIn?.tool.name === name ? signIn.tool : tools.get(name);
    if (tool) return tool;
  }
  return undefined;
}
