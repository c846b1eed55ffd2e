import { createHash } from 'node:crypto';
import type { Tool as McpTool } from '@modelcontextprotocol/client';
import { Logger } from '@nestjs/common';
import { type Caller, ownerOf } from '../../auth/index.js';
import { type Limits, LRUCache } from '../../platform/index.js';
import type { Card } from '../card.js';
import { ToolError } from '../tool-error.js';
import type { ToolRegistry } from '../tool-registry.js';
import type { ToolGroup } from '../tool-set.js';
import type { Tool } from '../tool.js';
import { AccessRefused, type Credentials, SignInRequired } from './credentials.js';
import type { HeaderValues, HttpServer, McpServerConfig } from './mcp-config.js';
import { McpConnection } from './mcp-connection.js';
import { type McpCall, mcpDefinitions, type McpServer, unknownNames } from './mcp-definitions.js';
import { prefixOf } from './mcp-names.js';
import type { McpResult } from './mcp-result.js';
import type { Grants } from './oauth/grants.js';
import { signInCard, signInTool } from './oauth/sign-in-card.js';
import type { SignIns } from './oauth/sign-ins.js';
import { ToolListing } from './tool-listing.js';

const IDLE_MS = 600_000;
const DISTINCT_LISTS = 20;

type Tools = ReadonlyMap<string, Tool>;

/** A server that each user reaches with their own credentials, and that may show each of them other tools. */
export class PerUserServer implements McpServer {
  private readonly logger = new Logger('Mcp');
  private readonly listings: LRUCache<string, ToolListing>;
  /** What the server shows to those who have not signed in. */
  private anonymous: ToolListing | undefined;
  private signInTool: Tool | undefined;
  // A tool finds its connection by the caller, so users with equal lists share them and each schema is compiled once.
  private readonly toolsByHash = new LRUCache<string, Tools>({ max: DISTINCT_LISTS });
  private readonly toolsByList = new WeakMap<McpTool[], Tools>();

  constructor(
    readonly name: string,
    readonly config: McpServerConfig & HttpServer,
    private readonly services: { registry: ToolRegistry; grants: Grants; signIns: SignIns },
    private readonly limits: Limits,
  ) {
    this.listings = new LRUCache<string, ToolListing>({
      max: limits.mcpConnections,
      ttl: IDLE_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (listing) => void listing.close(),
    });
  }

  async start(): Promise<void> {
    const { registry } = this.services;
    registry.addPerCaller(prefixOf(this.name), (caller) => this.toolsOf(caller));
    if (!this.config.oauth) return;
    [this.signInTool] = registry.build([signInTool(this.name, (caller) => this.cardFor(caller))]).tools.values();
  }

  async call(call: McpCall, caller: Caller): Promise<McpResult> {
    try {
      const listing = await this.listingOf(caller).catch(() => {
        throw new ToolError(`The sign-in to "${this.name}" could not be read, so the call was not made.`);
      });
      if (!listing) throw new SignInRequired();
      return await listing.connection.call(call);
    } catch (error) {
      if (!this.needsSignIn(error)) throw error;
      const card = await this.cardFor(caller, error);
      throw new SignInRequired(card);
    }
  }

  async close(): Promise<void> {
    const listings = [...this.listings.values(), this.anonymous];
    await Promise.all(listings.map(async (listing) => listing?.close({ now: true })));
    this.listings.clear();
  }

  private async toolsOf(caller: Caller): Promise<ToolGroup> {
    const listing = await this.listingOf(caller);
    await listing?.refresh();
    if (listing && !this.needsSignIn(listing.failure)) {
      const { isConnecting } = listing;
      return { tools: this.toolsIn(listing), isConnecting: () => isConnecting };
    }

    this.anonymous ??= this.newListing({ current: async () => ({ headers: await this.headersOf() }) });
    // Only the first try is waited for: most servers refuse them all.
    const refreshed = this.anonymous.refresh();
    if (!this.anonymous.failure) await refreshed;
    const signIn = { tool: this.signInTool!, card: () => this.cardFor(caller, listing?.failure) };
    return { tools: this.toolsIn(this.anonymous), isConnecting: () => false, signIn };
  }

  /** Undefined if the caller has yet to sign in. */
  private async listingOf(caller: Caller): Promise<ToolListing | undefined> {
    const { grants } = this.services;
    const grantId = this.config.oauth ? (await grants.of(ownerOf(caller), this.name))?.id : null;
    if (grantId === undefined) return undefined;

    // A session belongs to whoever opened it, and the headers may follow from anything that is known of the caller.
    const key = hashOf([ownerOf(caller), grantId, typeof this.config.headers === 'function' && caller]);
    let listing = this.listings.get(key);
    if (!listing) {
      const headers = () => this.headersOf(caller);
      const credentials = grantId
        ? grants.credentials(grantId, headers)
        : { current: async () => ({ headers: await headers() }) };
      this.listings.set(key, (listing = this.newListing(credentials)));
    }
    return listing;
  }

  private newListing(credentials: Credentials): ToolListing {
    const { name, config, limits } = this;
    const connection = new McpConnection({ server: name, config, credentials, limits });
    return new ToolListing(connection, {
      background: false,
      onFailed: (error) => {
        const expected = error instanceof AccessRefused ? config.oauth : error instanceof ToolError;
        if (!expected) this.logger.warn(`The MCP server "${name}" is not available (${connection.describe(error)}).`);
      },
    });
  }

  private async headersOf(caller?: Caller): Promise<HeaderValues> {
    const { headers = {} } = this.config;
    if (typeof headers !== 'function') return headers;
    const given: unknown = caller ? await headers(caller) : {};
    // Checked here, because fetch quotes a value that it refuses.
    const isValue = (value: unknown) => typeof value === 'string' && /^[\t\x20-\x7e\x80-\xff]*$/.test(value);
    if (Object(given) === given && Object.values(given as object).every(isValue)) return given as HeaderValues;
    throw new Error('its headers function must return an object whose values are one line of ASCII or Latin-1 each');
  }

  private toolsIn({ tools: list }: ToolListing): Tools {
    if (!list) return new Map();
    let tools = this.toolsByList.get(list);
    if (!tools) {
      const hash = hashOf(list);
      this.toolsByHash.set(hash, (tools = this.toolsByHash.get(hash) ?? this.build(list)));
      this.toolsByList.set(list, tools);
    }
    return tools;
  }

  private build(list: McpTool[]): Tools {
    const { tools, faults } = this.services.registry.build(mcpDefinitions(this, list, this.limits));
    for (const warning of [...faults, ...(list.length > 0 ? unknownNames(this, list) : [])]) this.logger.warn(warning);
    return tools;
  }

  private needsSignIn(error: unknown): boolean {
    return Boolean(this.config.oauth) && (error instanceof SignInRequired || scopeNeededBy(error) !== undefined);
  }

  private async cardFor(caller: Caller, cause?: unknown): Promise<Card> {
    const scope = scopeNeededBy(cause);
    const url = await this.services.signIns.linkFor(ownerOf(caller), this.name, scope);
    return signInCard(this.name, url, { needsMoreAccess: scope !== undefined });
  }
}

function scopeNeededBy(error: unknown): string | undefined {
  return error instanceof AccessRefused ? error.neededScope : undefined;
}

function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64');
}
