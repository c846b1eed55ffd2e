import { Reflector } from '@nestjs/core';
import type { z } from 'zod';

export interface RouteDoc {
  summary: string;
  description?: string;
  /** The schema by which the route parses its JSON body. */
  body?: z.ZodType;
  /** A multipart body: the field of its file, and its optional text fields. */
  form?: { file: string; fields?: string[] };
  /** Those that are not in the path. */
  parameters?: { name: string; in: 'query' | 'header'; description: string }[];
  /**
   * `events` is a stream of AG-UI events, `chunks` one for useChat, and `nothing` has no body. A name is that of a type in the
   * GraphQL schema, and a schema describes JSON that has none.
   */
  reply:
    | z.ZodType
    | 'events'
    | 'chunks'
    | 'nothing'
    | 'Run'
    | 'RunPage'
    | 'Session'
    | 'Schedule'
    | 'Approval'
    | 'ApprovalPage'
    | 'StandingApproval'
    | 'Agent'
    | 'Attachment'
    | 'Transcription'
    | 'ServerConnection';
  /** The reply is a list of them. */
  list?: boolean;
}

/** Puts a route in the OpenAPI document. Its method, path and status are read from Nest's own decorators. */
export const Documented = Reflector.createDecorator<RouteDoc>();
