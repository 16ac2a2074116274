// The entry of `stridewise/cv`.
export * from '../generated/cv';
export * from './constants';
export {
  approxPolyDP,
  boundingRect,
  connectedComponentsWithStats,
  convexHull,
  fillPoly,
  findContours,
  minAreaRect,
} from './contours';
export { threshold } from './threshold';
