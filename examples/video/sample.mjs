const [WIDTH, HEIGHT, RADIUS] = [640, 480, 60];

/** A video of an orange ball that bounces past a blue one, for the page to play until it is given another. */
export function sampleStream() {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d');
  const stream = canvas.captureStream(30);

  function ball(fillStyle, x, y) {
    Object.assign(context, { fillStyle }).beginPath();
    context.arc(x, y, RADIUS, 0, 2 * Math.PI);
    context.fill();
  }

  function paint(time) {
    Object.assign(context, { fillStyle: '#8fd0f5' }).fillRect(0, 0, WIDTH, HEIGHT);
    Object.assign(context, { fillStyle: '#3d9b50' }).fillRect(0, 360, WIDTH, HEIGHT);
    ball('#2547d0', 320, 340);
    ball('#ff7a1a', 320 + 240 * Math.sin(time / 1300), 360 - 260 * Math.abs(Math.sin(time / 500)));
    if (stream.active) requestAnimationFrame(paint);
  }

  paint(performance.now());
  return stream;
}
