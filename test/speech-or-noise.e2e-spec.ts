import { existsSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { needs, useTercet } from './support/index.js';
import { encoded, transcribe } from './support/media.js';

const DATA = '/usr/share/pocketsphinx/test/data';
const COMMAND = `-f s16le -ar 16000 -i ${DATA}/goforward.raw`;
const READING = `-i ${DATA}/librivox/sense_and_sensibility_01_austen_64kb-0880.wav`;
const noise = (colour: string, amplitude: number, seconds = 4) =>
  `-f lavfi -i anoisesrc=c=${colour}:a=${amplitude}:d=${seconds}:seed=1`;
const wave = (expression: string) => `-f lavfi -i aevalsrc=${expression}:d=4:s=16000`;
const MIXED = '-filter_complex amix';

/** As Whisper does, this engine finds words in anything. */
const env = { TERCET_ASR_COMMAND: 'sh -c "echo words"' };

needs('ffmpeg', ...(existsSync(DATA) ? [] : ['pocketsphinx-testdata'])).describe('before the engine is asked', () => {
  const tercet = useTercet({ env });
  const heard = async (args: string, extension = 'wav', server = tercet.server) =>
    (await transcribe(server.user(), await encoded(extension, args)).expect(200)).body.transcript;

  it.each([
    ['faint white noise', noise('white', 0.002)],
    ['loud white noise', noise('white', 0.9)],
    ['pink noise', noise('pink', 0.02)],
    ['a minute of pink noise', noise('pink', 0.2, 60)],
    ['brown noise', noise('brown', 0.5)],
    ['blue noise', noise('blue', 0.2)],
    ['a fan', `${noise('pink', 0.2)} -af lowpass=400`],
    ['noise that fades in after silence', `${noise('pink', 0.05)} -af afade=d=0.5,adelay=1000`],
    ['noise that swells', `${noise('pink', 0.05, 8)} -af tremolo=f=0.2:d=0.5`],
    ['clicks', wave('(random(0)-0.5)*(0.01+0.8*lt(mod(t+1\\,1.3)\\,0.015))')],
    ['hum at 50 Hz', wave('0.3*sin(2*PI*50*t)')],
    ['hum at 60 Hz with overtones', wave('0.05*sin(2*PI*60*t)+0.04*sin(2*PI*120*t)+0.01*sin(2*PI*300*t)')],
    ['a constant offset', wave('0.2')],
    ['no samples', '-f lavfi -i anullsrc -t 0.001'],
  ])('finds no speech in %s', async (_, args) => {
    expect(await heard(args)).toBe('');
  });

  it.each(['mp3', 'm4a', 'webm', 'ogg'])('finds no speech in noise that went through %s', async (extension) => {
    expect(await heard(noise('pink', 0.05), extension)).toBe('');
  });

  it.each([
    ['at a hundredth of its level', `${COMMAND} -af volume=0.01`],
    ['under pink noise', `${COMMAND} ${noise('pink', 0.2)} ${MIXED}`],
    ['under white noise', `${READING} ${noise('white', 0.25)} ${MIXED}`],
    ['under hum', `${COMMAND} ${wave('0.5*sin(2*PI*50*t)')} ${MIXED}`],
    [
      'in a moment of long noise',
      `-ss 0.8 -t 0.4 ${READING} ${noise('pink', 0.03, 30)} -filter_complex [0]adelay=15000[a];[a][1]amix=normalize=0`,
    ],
    ['with no pause around it', `-ss 0.8 -t 1 ${READING}`],
    ['trimmed to one syllable', `-ss 0.9 -t 0.2 ${READING}`],
    ['over a telephone', `${READING} -af highpass=300,acompressor=threshold=0.01:ratio=20:makeup=8 -ar 8000`],
    ['in one channel of two', `${COMMAND} -af pan=stereo|c1=c0`],
    ['in the centre of six channels', `${COMMAND} -af pan=5.1|FC=c0`],
    [
      'inverted in one channel, under noise that is not',
      `${COMMAND} ${noise('pink', 0.5)}:r=16000 -filter_complex amerge,pan=stereo|c0=c1+0.1*c0|c1=c1-0.1*c0`,
    ],
  ])('passes on speech %s', async (_, args) => {
    expect(await heard(args)).toBe('words');
  });

  it('leaves out the parts of a split recording in which nobody speaks', async () => {
    const server = await tercet.startServer({ env: { TERCET_ASR_SPLIT_SECONDS: '10' } });

    expect(await heard(`${COMMAND} ${noise('pink', 0.02, 40)} ${MIXED}=normalize=0`, 'wav', server)).toBe('words');
  });
});
