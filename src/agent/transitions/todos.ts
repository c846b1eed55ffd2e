import { beginningOf, type Schema } from '../../platform/index.js';
import { type RunRecord, showTodo, type Todo, todosMessageId } from '../../sessions/index.js';

const MAX_TODOS = 50;
const MAX_TITLE_CHARS = 300;

export function isOpenTodo({ status }: Todo): boolean {
  return status === 'PENDING' || status === 'IN_PROGRESS';
}

export function addTodos(record: RunRecord, titles: string[]): void {
  [...new Set(titles)].slice(0, MAX_TODOS).forEach((title, position) => {
    record.put('todos', {
      runId: record.run.id,
      position,
      title: beginningOf(title, MAX_TITLE_CHARS),
      status: 'PENDING',
    });
  });
  if (titles.length > 0) emitTodos(record);
}

/** `statusOf` gives a todo's new status, or nothing to leave it as it is. */
export function changeTodos(record: RunRecord, statusOf: (todo: Todo) => Schema.TodoStatus | undefined): void {
  const changed = record.todos.flatMap((todo) => {
    const status = statusOf(todo) ?? todo.status;
    return status === todo.status ? [] : [{ ...todo, status }];
  });
  for (const todo of changed) record.put('todos', todo);
  if (changed.length > 0) emitTodos(record);
}

function emitTodos(record: RunRecord): void {
  record.emit({
    type: 'ACTIVITY_SNAPSHOT',
    messageId: todosMessageId(record.run.id),
    activityType: 'todos',
    content: { todos: record.todos.map(showTodo) },
  });
}
