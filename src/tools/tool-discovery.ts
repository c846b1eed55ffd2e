import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService, Reflector } from '@nestjs/core';
import { ConfigError } from '../platform/index.js';
import type { ToolHandler, ToolOptions } from './tool-definition.js';
import { ToolRegistry } from './tool-registry.js';
import { TOOL_OPTIONS } from './tool.decorator.js';

/** Registers the `@Tool()` providers of every module. */
@Injectable()
export class ToolDiscovery implements OnModuleInit {
  constructor(
    private readonly discovery: DiscoveryService,
    private readonly reflector: Reflector,
    private readonly registry: ToolRegistry,
  ) {}

  onModuleInit(): void {
    for (const provider of this.discovery.getProviders()) {
      const handler = provider.instance as Partial<ToolHandler> | null | undefined;
      const type = handler?.constructor ?? provider.metatype;
      const options = type && this.reflector.get<ToolOptions | undefined>(TOOL_OPTIONS, type);
      if (!options || provider.isAlias) continue;
      if (!handler || provider.isTransient || !provider.isDependencyTreeStatic()) {
        throw new ConfigError([
          `Tool "${options.name}" runs outside any request, so it must be a singleton and inject nothing request-scoped.`,
        ]);
      }
      this.registry.add({
        ...options,
        // The registry reports a class that has none.
        execute: handler.execute?.bind(handler) as ToolHandler['execute'],
        preview: handler.preview?.bind(handler),
        reconcile: handler.reconcile?.bind(handler),
        actions: handler.actions,
      });
    }
  }
}
