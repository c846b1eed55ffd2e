import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Schema } from '../../platform/index.js';

@Entity({ schema: 'tercet', name: 'todo' })
export class Todo {
  @PrimaryColumn('uuid') runId!: string;
  @PrimaryColumn('integer') position!: number;
  @Column('text') title!: string;
  @Column('text') status!: Schema.TodoStatus;
}

/** As clients and the model know it: the keys are "1", "2"… */
export function showTodo({ position, title, status }: Todo): Schema.Todo {
  return { key: String(position + 1), title, status };
}
