// Plays a video, and gives its frames to the worker. This thread never touches a tensor.
import { sampleStream } from './sample.mjs';

const [video, result, status, problem, file] = ['video', 'result', 'status', 'problem', 'file'].map((id) =>
  document.getElementById(id),
);
const worker = new Worker(new URL('./worker.mjs', import.meta.url), { type: 'module' });
const canvas = result.transferControlToOffscreen();
worker.postMessage({ canvas }, [canvas]);

let isBusy = false;
let frameCount = 0;

async function sendFrame() {
  video.requestVideoFrameCallback(sendFrame);
  if (isBusy) return;
  isBusy = true;
  try {
    const frame = await createImageBitmap(video);
    worker.postMessage({ frame }, [frame]);
  } catch {
    // The video has no frame while its source changes.
    isBusy = false;
  }
}

worker.onmessage = ({ data: { error, box, milliseconds, heldBytes } }) => {
  isBusy = false;
  if (error) return void (problem.textContent = `A frame failed: ${error}`);
  const found = box ? `box [${box.map(Math.round).join(', ')}]` : 'nothing found';
  status.textContent = `Frame ${++frameCount}: ${found}, in ${milliseconds.toFixed(1)} ms, with ${heldBytes} bytes of tensors left`;
};
worker.onerror = ({ message = 'it did not load' }) => (problem.textContent = `The worker failed: ${message}`);

/** Plays the stream or the file that `open` gives. */
async function play(name, open) {
  try {
    const source = await open();
    video.srcObject?.getTracks().forEach((track) => track.stop());
    URL.revokeObjectURL(video.src);
    video.srcObject = source instanceof MediaStream ? source : null;
    if (source instanceof Blob) video.src = URL.createObjectURL(source);
    problem.textContent = '';
    await video.play();
  } catch (error) {
    // An abort means that another source was chosen meanwhile.
    if (error.name !== 'AbortError') problem.textContent = `${name} cannot be played: ${error.message}`;
  }
}

const playSample = () => play('The sample', sampleStream);
document.getElementById('sample').onclick = playSample;
document.getElementById('camera').onclick = () =>
  play('The camera', () => navigator.mediaDevices.getUserMedia({ video: true }));
file.onchange = () => {
  const [chosen] = file.files;
  if (chosen) play(chosen.name, () => chosen);
  // Otherwise, choosing the same file again would be no change.
  file.value = '';
};

video.requestVideoFrameCallback(sendFrame);
playSample();
