import { stored } from '../state/stored.js';
import { isStreaming } from '../state/streams.js';

/** The tab that was last used has this long to sound first. */
const OTHER_TABS_MS = 300;

interface Note {
  readonly wave: OscillatorType;
  readonly hertz: number;
  /** The pitch to which it falls. */
  readonly toHertz?: number;
  /** In seconds, as is `lasts`. */
  readonly at: number;
  readonly lasts: number;
}

const tune = (...pitches: number[]): Note[] =>
  pitches.map((hertz, index) => ({ wave: 'sine', hertz, at: 0.25 + 0.13 * index, lasts: 0.4 }));

/** A tune begins once the deciding disc has been heard. */
const SOUNDS = {
  disc: [{ wave: 'triangle', hertz: 520, toHertz: 170, at: 0, lasts: 0.11 }],
  won: tune(523, 659, 784),
  lost: tune(440, 349, 294),
  ended: tune(523, 523),
  low: [0, 0.18].map((at) => ({ wave: 'triangle', hertz: 988, at, lasts: 0.14 })),
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof SOUNDS;

export const isSoundOn = stored('localStorage', 'sound', true);

let audio: AudioContext | undefined;

/** The occasions for which this tab or another has sounded. */
const heard = new Set<string>();
const tabs = new BroadcastChannel(`fourfold:${location.pathname}:sounds`);
tabs.onmessage = ({ data }: MessageEvent<string>) => heard.add(data);

/** A browser allows sound only once the page has been used, and some only from within a click or a key. */
export function wakeAudio(): void {
  if (!isSoundOn.value || !navigator.userActivation.hasBeenActive || !('AudioContext' in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => undefined);
}

/** Once for each occasion, among all of this browser's tabs. */
export function sound(name: Sound, occasion: string): void {
  function play(): void {
    // What is given to a suspended context would all come out later.
    if (!isSoundOn.value || audio?.state !== 'running' || heard.has(occasion)) return;
    heard.add(occasion);
    tabs.postMessage(occasion);
    for (const note of SOUNDS[name]) strike(audio, note);
  }
  if (isStreaming.value) play();
  else setTimeout(play, OTHER_TABS_MS);
}

function strike(context: AudioContext, { wave, hertz, toHertz = hertz, at, lasts }: Note): void {
  const [start, end] = [context.currentTime + at, context.currentTime + at + lasts];
  const tone = new OscillatorNode(context, { type: wave, frequency: hertz });
  tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(toHertz, end);
  const volume = new GainNode(context, { gain: 0 });
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(0.25, start + 0.005)
    .exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(end);
}
