import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import type { BlobStore, ByteRange } from './blob-store.js';

export class DiskStore implements BlobStore {
  readonly bucket = 'disk';

  constructor(private readonly root: string) {}

  async put(path: string, body: Buffer | Readable, _size: number, signal?: AbortSignal): Promise<void> {
    const file = join(this.root, path);
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    // A committed row is about to point here, so the file and its name must outlive a power cut too.
    await writeFile(file, body, { mode: 0o600, flush: true, signal });
    if (process.platform === 'win32') return;
    const folder = await open(dirname(file));
    await folder.sync().finally(() => folder.close());
  }

  async get(path: string, range?: ByteRange): Promise<Readable | undefined> {
    try {
      return (await open(join(this.root, path))).createReadStream(range);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }

  delete(path: string): Promise<void> {
    return rm(join(this.root, path), { force: true });
  }
}
