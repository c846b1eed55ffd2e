import { isatty } from 'node:tty';
import { inspect } from 'node:util';
import type { LoggerService } from '@nestjs/common';
import pino from 'pino';
import type { LogLevel } from '../config/settings.js';
import { currentLogFields } from './log-fields.js';
import { hideSecrets } from './secrets.js';

/** Nest's account of each module and route, which shows only at the debug level. */
const BOOT_CONTEXTS = new Set([
  'NestFactory',
  'NestApplication',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'GraphQLModule',
]);

export interface LoggerOptions {
  level: LogLevel;
  /** 1 for stdout, 2 for stderr. */
  fd: 1 | 2;
  secrets?: string[];
}

/** Lines of JSON, or readable ones on a terminal. They are written at once, so a crash loses none. */
export async function createLogger({ level, fd, secrets = [] }: LoggerOptions): Promise<LoggerService> {
  const destination = isatty(fd)
    ? (await import('pino-pretty')).default({ destination: fd, sync: true, singleLine: true, ignore: 'pid,hostname' })
    : pino.destination({ dest: fd, sync: true });
  const options: pino.LoggerOptions = {
    level,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: describeError },
    mixin: currentLogFields,
    hooks: { streamWrite: (line) => hideSecrets(line, secrets) },
  };
  return new PinoLogger(pino(options, destination));
}

/** Takes, in any order, a message, an error, a stack and objects of fields. Nest adds the context as the last. */
class PinoLogger implements LoggerService {
  constructor(private readonly logger: pino.Logger) {}

  log(...parts: unknown[]): void {
    this.write(BOOT_CONTEXTS.has(parts.at(-1) as string) ? 'debug' : 'info', parts);
  }

  warn(...parts: unknown[]): void {
    this.write('warn', parts);
  }

  error(...parts: unknown[]): void {
    // Nest logs what stops the start and then throws it, and whoever started Tercet reports it.
    this.write(parts.at(-1) === 'ExceptionHandler' ? 'debug' : 'error', parts);
  }

  fatal(...parts: unknown[]): void {
    this.write('fatal', parts);
  }

  debug(...parts: unknown[]): void {
    this.write('debug', parts);
  }

  verbose(...parts: unknown[]): void {
    this.write('debug', parts);
  }

  private write(level: pino.Level, parts: unknown[]): void {
    if (!this.logger.isLevelEnabled(level)) return;
    const context = parts.length > 1 && typeof parts.at(-1) === 'string' ? parts.pop() : undefined;
    const fields: Record<string, unknown> = { context };
    const words: string[] = [];
    for (const part of parts) {
      if (part instanceof Error) fields.err = part;
      else if (typeof part === 'string' && words.length > 0 && /\n\s+at /.test(part)) fields.stack = part;
      else if (typeof part === 'object') Object.assign(fields, part);
      else if (part !== undefined) words.push(typeof part === 'string' ? part : inspect(part));
    }
    this.logger[level](fields, words.join(' ') || undefined);
  }
}

/** Not the error's other properties, where drivers and HTTP clients keep parameters, headers and bodies. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { type, message, stack } = pino.stdSerializers.err(error);
  return { type, message, code: 'code' in error ? error.code : undefined, stack };
}
