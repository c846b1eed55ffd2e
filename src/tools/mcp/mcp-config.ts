import type { ToolOptions } from '../tool-definition.js';

/** What you vouch for. Nothing that a server says about its own tools is believed. */
export interface McpToolConfig {
  /** By default `external`. */
  effect?: 'read' | 'external';
  approval?: ToolOptions['approval'];
  idempotent?: boolean;
  timeoutMs?: number;
}

interface McpServerOptions {
  /** The tools to offer, by the server's own names; `*` matches any run of characters. By default all. */
  allow?: string[];
  /** Settings for single tools, by the server's own names. */
  tools?: Record<string, McpToolConfig>;
  /** For each call. By default `limits.toolTimeoutMs`. */
  timeoutMs?: number;
}

export type McpServerConfig = McpServerOptions &
  (
    | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
    | { url: string; headers?: Record<string, string> }
  );
