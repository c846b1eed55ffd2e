import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { openTercet } from '../app/index.js';
import { importConfigFile, loadDotEnv, type Role, Settings } from '../platform/config/index.js';
import { bannerOf } from './banner.js';
import { stopSignal } from './stop-signal.js';

export interface ServeOptions {
  role: Role;
  throwaway?: boolean;
}

export async function serve({ role, throwaway }: ServeOptions): Promise<void> {
  // On a machine with much memory, V8 would let garbage grow to several times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  const stop = stopSignal();
  loadDotEnv();
  const tercet = await openTercet(await importConfigFile(process.env), { env: process.env, role, throwaway });
  await tercet.listen();

  const { Logger } = await import('@nestjs/common');
  const logger = new Logger('Tercet');
  const settings = tercet.app.get(Settings);
  // A promise that a team's tool forgot to await is no reason to drop everyone's runs.
  process.on('unhandledRejection', (reason) =>
    logger.error('A promise was rejected and nothing awaited it.', { err: reason }),
  );
  const { blameTeamCode } = await import('../platform/index.js');
  process.on('uncaughtException', (error) => {
    if (blameTeamCode(error))
      return logger.error('A tool or a handler threw outside its own call, as from a timer.', { err: error });
    console.error(error);
    process.exit(1);
  });

  if (!process.stdout.isTTY) logger.log('Tercet is ready.', { url: tercet.url, port: settings.port, role });
  if (process.stdout.isTTY || settings.auth.mode === 'local') process.stderr.write(bannerOf(settings));

  if (!stop.aborted) await once(stop, 'abort');
  logger.log('Tercet is stopping.', { signal: stop.reason as string });
  await tercet.close();
}
