import { Injectable, SetMetadata, type Type } from '@nestjs/common';
import type { Effect } from './tool-context.js';
import type { ToolHandler, ToolOptions } from './tool-definition.js';

// A string, so that it is the same in every copy of this package.
export const TOOL_OPTIONS = 'tercet:tool';

/** Makes a provider a tool. The class has `execute`, and may have `preview`, `reconcile` and `actions`. */
export function ToolProvider<Input = Record<string, unknown>, E extends Effect = Effect>(
  options: ToolOptions<Input, E>,
): (target: Type<ToolHandler<Input, E>>) => void {
  return (target) => {
    Injectable()(target);
    SetMetadata(TOOL_OPTIONS, options)(target);
  };
}
