/** Paints a sunset, for the page to work on until it is given a picture. */
export function paintSample(width = 1920, height = 1080) {
  const context = new OffscreenCanvas(width, height).getContext('2d');
  const sky = context.createLinearGradient(0, 0, 0, 0.7 * height);
  ['#1d3b8f', '#8a4fb5', '#f0718a', '#ffc86b'].forEach((colour, i) => sky.addColorStop(i / 3, colour));
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);

  context.fillStyle = '#fff3c9';
  context.arc(0.66 * width, 0.47 * height, 0.14 * height, 0, 2 * Math.PI);
  context.fill();

  ['#b2588a', '#5d4a8c', '#1f6470', '#0d3d3a'].forEach((colour, ridge) => {
    context.beginPath();
    context.moveTo(0, height);
    for (let x = 0; x <= width; x += 8) {
      const wave = (cycles) => Math.sin((x / width) * cycles + 2.4 * ridge) / cycles;
      context.lineTo(x, height * (0.58 + 0.1 * ridge + 0.35 * (wave(7 - ridge) / 2 + wave(19) + wave(53) / 2)));
    }
    context.lineTo(width, height);
    context.fillStyle = colour;
    context.fill();
  });
  return context.getImageData(0, 0, width, height);
}
