/** Put among the pieces of a reply's text, it holds the stream there until the test opens it. It then stays open. */
export class Gate {
  /** Resolves when a reply first comes to the gate. */
  readonly reached: Promise<void>;
  readonly open: () => void;

  private readonly opened: Promise<void>;
  private readonly arrive: () => void;

  constructor() {
    [this.reached, this.arrive] = latch();
    [this.opened, this.open] = latch();
  }

  /** For a script that holds back its whole reply. */
  pass(): Promise<void> {
    this.arrive();
    return this.opened;
  }
}

function latch(): [Promise<void>, () => void] {
  let release!: () => void;
  return [new Promise((resolve) => (release = resolve)), release];
}
