import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../../platform/index.js';
import type { ContextWithDb } from '../tool-context.js';
import { defineTool, type ToolHandler } from '../tool-definition.js';
import { ToolRegistry } from '../tool-registry.js';
import type { CalendarCall } from './calendar-call.js';
import { createInput, deleteInput, listInput, updateInput } from './calendar-inputs.js';
import type { ChangeRequest } from './changes.js';

@Injectable()
export class CalendarTools implements OnModuleInit {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    const definitions = [
      defineTool({
        name: 'list_calendar_events',
        description: "List the user's calendar events in a range of time, earliest first, with their ids.",
        input: listInput,
        effect: 'read',
        execute: async (input, context) => (await this.call(context)).list(input),
      }),
      defineTool({
        name: 'create_calendar_event',
        description: "Add an event to the user's calendar. Without end it lasts an hour, or a day if it is all day.",
        input: createInput,
        effect: 'database',
        ...this.changing((input: InputOf<'create'>) => ({ kind: 'create', input })),
      }),
      defineTool({
        name: 'update_calendar_event',
        description:
          'Change or move a calendar event. Give only the fields that change; an empty string clears one. ' +
          "A new start keeps the length, and a date alone keeps the time of day. Times are in the event's own zone.",
        input: updateInput,
        effect: 'database',
        ...this.changing((input: InputOf<'update'>) => ({ kind: 'update', input })),
      }),
      defineTool({
        name: 'delete_calendar_event',
        description: 'Delete a calendar event, one occurrence of a repeating event, or its whole series.',
        input: deleteInput,
        effect: 'database',
        ...this.changing((input: InputOf<'delete'>) => ({ kind: 'delete', input })),
      }),
    ];
    for (const definition of definitions) this.registry.add(definition);
  }

  private changing<Input>(requestOf: (input: Input) => ChangeRequest): ToolHandler<Input, 'database'> {
    return {
      preview: async (input, context) => (await this.call(context)).preview(requestOf(input)),
      execute: async (input, context) => (await this.call(context)).apply(requestOf(input)),
      actions: { undo: async (card, context) => (await this.call(context)).undo(card) },
    };
  }

  /** The date libraries are loaded by the first call, to keep them out of the start. */
  private async call(context: ContextWithDb): Promise<CalendarCall> {
    const { CalendarCall } = await import('./calendar-call.js');
    return new CalendarCall(context.db, context, this.settings);
  }
}

type InputOf<Kind> = Extract<ChangeRequest, { kind: Kind }>['input'];
