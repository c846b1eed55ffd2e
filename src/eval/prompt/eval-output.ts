import type { Schema } from '../../platform/index.js';
import { DEMO_MODEL, type ModelSettings, OPENAI_URL } from '../../platform/config/index.js';
import { beginningOf } from '../../platform/text/index.js';
import type { EventBody } from '../../sessions/index.js';
import { WRITING_FILE_TOOLS } from '../file-tools.js';
import type { SeenCall, Transcript } from '../transcript.js';
import type { EvalInput } from './eval-input.js';

const RESULT_CHARS = 500;

const TODO_ACTIONS: Partial<Record<Schema.TodoStatus, string>> = {
  IN_PROGRESS: 'started',
  COMPLETED: 'completed',
  FAILED: 'failed',
};

/** The lines of `tercet --eval`. Nothing is written after `end`, so it may be called from every way out. */
export class EvalOutput {
  /** Undefined until `end` is written. */
  succeeded: boolean | undefined;
  private calls = 0;
  private readonly todos = new Map<string, Schema.TodoStatus>();
  private readonly modified = new Set<string>();

  constructor(private readonly write: (line: string) => void) {}

  /** `model` is missing when the settings are wrong. */
  start({ prompt, workingDir }: EvalInput, model?: ModelSettings): void {
    const endpoint = model ? endpointOf(model) : null;
    this.line('start', { prompt, model: model?.model ?? null, endpoint, working_dir: workingDir });
  }

  /** `transcript` has taken the event in already. */
  event(event: EventBody, transcript: Transcript): void {
    if (event.type === 'ACTIVITY_SNAPSHOT') for (const todo of transcript.todos) this.todo(todo);
    if (event.type === 'TOOL_CALL_END') this.toolCall(transcript.call(event.toolCallId));
    if (event.type === 'TOOL_CALL_RESULT') this.toolResult(transcript.call(event.toolCallId));
    if (event.type === 'CUSTOM' && event.name === 'CardUpdated' && event.value.status) {
      this.toolResult(transcript.call(event.value.toolCallId));
    }
  }

  succeed(content: string, truncated: boolean): void {
    this.line('response', { content, ...(truncated && { truncated }) });
    this.end(true);
  }

  fail({ code, message }: Schema.RunFailure): void {
    this.line('error', { message, code });
    this.end(false);
  }

  private todo({ key: id, title, status }: Schema.Todo): void {
    const before = this.todos.get(id);
    this.todos.set(id, status);
    if (!before) this.line('todo', { action: 'created', id, title, status: 'pending' });
    const action = status !== before && TODO_ACTIONS[status];
    if (action) this.line('todo', { action, id, title, status: status.toLowerCase() });
  }

  private toolCall({ name, args }: SeenCall): void {
    this.calls += 1;
    this.line('tool_call', { tool: name, args });
  }

  private toolResult({ name: tool, status, card }: SeenCall): void {
    const { text = '', data } = card ?? {};
    if (status === 'DEFERRED') return this.line('tool_result', { tool, success: false, deferred: true, error: text });
    if (status !== 'SUCCEEDED') return this.line('tool_result', { tool, success: false, error: text });
    if (WRITING_FILE_TOOLS.includes(tool)) this.modified.add((data as { path: string }).path);
    this.line('tool_result', { tool, success: true, result: beginningOf(text, RESULT_CHARS) });
  }

  private end(success: boolean): void {
    const count = (wanted: Schema.TodoStatus) => [...this.todos.values()].filter((status) => status === wanted).length;
    this.line('end', {
      success,
      duration_ms: Math.round(performance.now()),
      tool_calls: this.calls,
      todos: { total: this.todos.size, completed: count('COMPLETED'), failed: count('FAILED') },
      files_modified: [...this.modified],
    });
    this.succeeded ??= success;
  }

  private line(event: string, data: object): void {
    if (this.succeeded !== undefined) return;
    const json = JSON.stringify({ event, timestamp: new Date().toISOString(), data });
    // JSON leaves these three as they are, and Python's splitlines() would cut the line at them.
    this.write(
      `${json.replace(/[\u0085\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`,
    );
  }
}

/** Without the user name, password and query, where a key may be. */
function endpointOf({ model, baseUrl = OPENAI_URL }: ModelSettings): string {
  if (model === DEMO_MODEL) return model;
  const { origin, pathname } = new URL(baseUrl);
  return `${origin}${pathname}`.replace(/\/$/, '');
}
