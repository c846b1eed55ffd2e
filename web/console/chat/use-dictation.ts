import { useEffect, useState } from 'react';
import { client } from '../../kit/connection.js';
import { useAction } from '../../kit/use-action.js';

/** The browser's filters are made for calls, and blur the sounds by which a recogniser tells words apart. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** Records from the microphone until stopped, then gives what the server heard. */
export function useDictation(onHeard: (text: string) => void) {
  const [recorder, setRecorder] = useState<MediaRecorder>();
  const { busy, error, run } = useAction();

  // Leaving the page must turn the microphone off.
  useEffect(() => () => recorder?.stream.getTracks().forEach((track) => track.stop()), [recorder]);

  async function dictate() {
    const started = new MediaRecorder(await openMicrophone());
    const recording = new Promise<Blob>((resolve) => (started.ondataavailable = ({ data }) => resolve(data)));
    started.start();
    setRecorder(started);
    const audio = await recording;
    setRecorder(undefined);
    const heard = await client.transcribe(audio);
    if (!heard.trim()) throw new Error('No words were heard. Try again, closer to the microphone.');
    onHeard(heard);
  }

  return {
    recording: recorder !== undefined,
    busy,
    error,
    toggle: () => (recorder ? recorder.stop() : run(dictate)),
  };
}

async function openMicrophone(): Promise<MediaStream> {
  if (!isSecureContext) throw new Error('A browser gives the microphone only to a page on HTTPS or localhost.');
  return navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED }).catch((cause: unknown) => {
    throw new Error('The microphone could not be opened. Check that there is one, and that this page may use it.', {
      cause,
    });
  });
}
