import { type Attachment, type Chat, newRequestId, type Run } from 'tercet/client';
import { attachmentLimits, upload } from '../upload.js';

interface Saved {
  text: string;
  attachments: Attachment[];
  /** Set once the user has chosen one for this message. */
  agent?: string | undefined;
  /** Set from the first try at sending until the next edit, so that every try is the same request. */
  requestId?: string | undefined;
  sending?: boolean;
}

export interface DraftState extends Saved {
  /** How many files are yet to be stored. */
  uploads: number;
  refusals: string[];
}

const BLANK: Saved = { text: '', attachments: [] };
const stores = new Map<string, DraftStore>();

/** The message being written in one chat. It outlives a reload, and its uploads go on while another chat is open. */
export class DraftStore {
  private state: DraftState;
  private readonly listeners = new Set<() => void>();
  private lastUpload = Promise.resolve();

  static of(sessionId = 'new'): DraftStore {
    const key = `tercet.draft.${sessionId}`;
    return stores.get(key) ?? stores.set(key, new DraftStore(key)).get(key)!;
  }

  private constructor(private readonly key: string) {
    const saved = JSON.parse(sessionStorage.getItem(key) ?? 'null') as Saved | null;
    this.state = { ...(saved ?? BLANK), uploads: 0, refusals: [] };
  }

  readonly getState = (): DraftState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  edit(change: (draft: Saved) => Partial<Saved>): void {
    this.update({ ...change(this.state), requestId: undefined });
  }

  /** One at a time, so that they keep their order. */
  attach(files: File[]): void {
    const refusals = this.state.uploads > 0 ? this.state.refusals : [];
    this.update({ uploads: this.state.uploads + files.length, refusals });
    for (const file of files) {
      this.lastUpload = this.lastUpload
        .then(() => this.add(file))
        .catch(({ message }: Error) =>
          this.update({ refusals: [...this.state.refusals, `${file.name} was not attached. ${message}`] }),
        )
        .finally(() => this.update({ uploads: this.state.uploads - 1 }));
    }
  }

  async send(chat: Chat, agent: string | undefined): Promise<Run> {
    const { text, attachments, requestId = newRequestId() } = this.state;
    this.update({ agent, requestId, sending: true, refusals: [] });
    try {
      const run = await chat.send(text, { agent, requestId, attachmentIds: attachments.map(({ id }) => id) });
      if (this.state.requestId === requestId) this.update({ ...BLANK, agent: undefined, requestId: undefined });
      return run;
    } finally {
      this.update({ sending: false });
    }
  }

  private async add(file: File): Promise<void> {
    if (this.state.sending) throw new Error('The message is already on its way.');
    const most = (await attachmentLimits()).messageAttachments;
    if (this.state.attachments.length >= most) throw new Error(`A message may have ${most} files.`);
    const attachment = await upload(file);
    this.edit(({ attachments }) => ({ attachments: [...attachments, attachment] }));
  }

  private update(changes: Partial<DraftState>): void {
    const { uploads: _uploads, refusals: _refusals, ...saved } = (this.state = { ...this.state, ...changes });
    if (saved.text || saved.attachments.length > 0 || saved.agent)
      sessionStorage.setItem(this.key, JSON.stringify(saved));
    else sessionStorage.removeItem(this.key);
    for (const listener of this.listeners) listener();
  }
}
