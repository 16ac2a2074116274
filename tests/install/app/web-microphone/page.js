/* global OfflineAudioContext, OscillatorNode, AudioWorkletNode */
/** Plays a tone of 1 kHz into the worklet, as fast as it goes, and gives what the worklet has seen. */
globalThis.listen = async (seconds) => {
  const context = new OfflineAudioContext(1, seconds * 44100, 44100);
  await context.audioWorklet.addModule('./worker.js');
  const quanta = Math.floor(context.length / 128);
  const node = new AudioWorkletNode(context, 'features', { processorOptions: { quanta } });
  const report = new Promise((resolve, reject) => {
    node.port.onmessage = ({ data }) => resolve(data);
    node.onprocessorerror = ({ message }) => reject(new Error(message));
  });
  const tone = new OscillatorNode(context, { frequency: 1000 });
  tone.connect(node).connect(context.destination);
  tone.start();
  await context.startRendering();
  return report;
};
