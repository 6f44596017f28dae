// Makes the quiet sounds and the haptics. Sounds are synthesised, so there is nothing to load.

import { vibrate } from "./telegram.js";

/**
 * A knock is noise through a filter: when it comes, its pitch in hertz, and how loud it is.
 * @typedef {[seconds: number, pitch: number, loudness: number]} Knock
 * @type {Record<string, { knocks?: Knock[], notes?: number[], haptic?: "light" | "medium" | "heavy" }>}
 */
const EFFECTS = {
  step: { knocks: [[0.12, 1300, 0.7]], haptic: "light" },
  drop: { knocks: [[0, 1300, 0.7]], haptic: "light" },
  theirStep: { knocks: [[0.18, 1050, 0.6]] },
  hit: {
    knocks: [
      [0.14, 1900, 0.9],
      [0.24, 800, 0.7],
    ],
    haptic: "heavy",
  },
  swap: { knocks: [[0, 2600, 0.25]], haptic: "light" },
  refused: { knocks: [[0, 260, 1.4]], haptic: "medium" },
  roll: { knocks: [0.04, 0.11, 0.2, 0.26, 0.33].map((at) => [at, 3300 - 2400 * at, 0.45 - at]) },
  yourTurn: { haptic: "medium" },
  double: { notes: [587, 587], haptic: "medium" },
  hurry: { notes: [880], haptic: "heavy" },
  win: { notes: [523, 659, 784, 1047], haptic: "medium" },
  end: { notes: [440, 349] },
};

export const switches = { sounds: true, haptics: true };

/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make a sound only once it has been touched.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => switches.sounds && wake(), { capture: true });
}

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** @param {string} name */
export function effect(name) {
  const { knocks = [], notes = [], haptic } = EFFECTS[name] ?? {};
  if (haptic && switches.haptics) vibrate(haptic);
  if (!switches.sounds || audio?.state !== "running") return;
  for (const each of knocks) knock(audio, each);
  for (const [place, pitch] of notes.entries()) {
    const tone = new OscillatorNode(audio, { frequency: pitch });
    sound(audio, tone, tone, 0.11 * place, 0.07, 0.5);
  }
}

/**
 * @param {AudioContext} context
 * @param {Knock} knock
 */
function knock(context, [seconds, pitch, loudness]) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 4 });
  sound(context, noise, noise.connect(filter), seconds, loudness, 0.07);
}

/**
 * Start a source after some seconds, and let it die away.
 * @param {AudioContext} context
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} after
 * @param {number} loudness
 * @param {number} lasting
 */
function sound(context, source, output, after, loudness, lasting) {
  const [volume, start] = [new GainNode(context), context.currentTime + after];
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + lasting);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + lasting);
}
