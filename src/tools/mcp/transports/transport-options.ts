export interface TransportOptions {
  maxMessageBytes: number;
  /** Something that the server got wrong. */
  warn: (problem: string) => void;
  /** A line that the server printed. */
  log: (line: string) => void;
}
