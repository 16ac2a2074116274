// A video frame's NV12 bytes to a letterboxed NCHW batch, as a YOLO model takes it. The original is video.py.
import * as sw from 'stridewise';
import * as cv from 'stridewise/cv';

const GREY = [114, 114, 114];

/** Scales the longer side of `[H, W, 3]` to `side`, and centres it in a grey square. */
export function letterbox(picture, side) {
  const [height, width] = picture.shape;
  const ratio = side / Math.max(height, width);
  // Python's round takes halves to the even neighbour, as a tensor's does and Math.round does not.
  const [newWidth, newHeight] = sw.tensor([width, height], { dtype: 'float64' }).mul(ratio).round().tolist();
  const resized = cv.resize(picture, [newWidth, newHeight], { interpolation: cv.INTER_LINEAR });
  const [rows, columns] = [side - newHeight, side - newWidth];
  const [top, left] = [rows >> 1, columns >> 1];
  return cv.copyMakeBorder(resized, top, rows - top, left, columns - left, cv.BORDER_CONSTANT, { value: GREY });
}

/**
 * `nv12` is the Uint8Array that `frame.copyTo` fills for a VideoFrame whose `format` is 'NV12'. Returns a Float32Array of
 * `[1, 3, side, side]`.
 */
export function prepareFrame(nv12, width, height, side = 640) {
  const rgb = cv.cvtColor(sw.tensor(nv12).reshape((height * 3) / 2, width), cv.COLOR_YUV2RGB_NV12);
  return letterbox(rgb, side).permute(2, 0, 1).contiguous().unsqueeze(0).div(255).toTypedArray();
}
