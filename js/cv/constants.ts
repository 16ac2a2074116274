// OpenCV's constants.

// How `resize`, the warps and `remap` interpolate.
export const INTER_NEAREST = 0;
export const INTER_LINEAR = 1;
export const INTER_CUBIC = 2;
export const INTER_AREA = 3;
export const INTER_LANCZOS4 = 4;
export const INTER_LINEAR_EXACT = 5;
export const INTER_NEAREST_EXACT = 6;
export const WARP_FILL_OUTLIERS = 8;
export const WARP_INVERSE_MAP = 16;

// What lies beyond the edges.
export const BORDER_CONSTANT = 0;
export const BORDER_REPLICATE = 1;
export const BORDER_REFLECT = 2;
export const BORDER_WRAP = 3;
export const BORDER_DEFAULT = 4;
export const BORDER_REFLECT101 = 4;
export const BORDER_REFLECT_101 = 4;
export const BORDER_TRANSPARENT = 5;
export const BORDER_ISOLATED = 16;

// The types of `threshold`.
export const THRESH_BINARY = 0;
export const THRESH_BINARY_INV = 1;
export const THRESH_TRUNC = 2;
export const THRESH_TOZERO = 3;
export const THRESH_TOZERO_INV = 4;
export const THRESH_OTSU = 8;
export const THRESH_TRIANGLE = 16;

// The shapes of `getStructuringElement`.
export const MORPH_RECT = 0;
export const MORPH_CROSS = 1;
export const MORPH_ELLIPSE = 2;
export const MORPH_DIAMOND = 3;

// The operations of `morphologyEx`.
export const MORPH_ERODE = 0;
export const MORPH_DILATE = 1;
export const MORPH_OPEN = 2;
export const MORPH_CLOSE = 3;
export const MORPH_GRADIENT = 4;
export const MORPH_TOPHAT = 5;
export const MORPH_BLACKHAT = 6;
export const MORPH_HITMISS = 7;

// The modes and methods of `findContours`.
export const RETR_EXTERNAL = 0;
export const RETR_LIST = 1;
export const RETR_CCOMP = 2;
export const RETR_TREE = 3;
export const CHAIN_APPROX_NONE = 1;
export const CHAIN_APPROX_SIMPLE = 2;
export const CHAIN_APPROX_TC89_L1 = 3;
export const CHAIN_APPROX_TC89_KCOS = 4;

// The columns of the statistics of `connectedComponentsWithStats`.
export const CC_STAT_LEFT = 0;
export const CC_STAT_TOP = 1;
export const CC_STAT_WIDTH = 2;
export const CC_STAT_HEIGHT = 3;
export const CC_STAT_AREA = 4;

// Element types.
export const CV_8U = 0;
export const CV_16U = 2;
export const CV_32S = 4;
export const CV_32F = 5;

// Line types.
export const LINE_4 = 4;
export const LINE_8 = 8;
export const LINE_AA = 16;

// The codes of `cvtColor`.
export const COLOR_BGR2BGRA = 0;
export const COLOR_RGB2RGBA = 0;
export const COLOR_BGRA2BGR = 1;
export const COLOR_RGBA2RGB = 1;
export const COLOR_BGR2RGBA = 2;
export const COLOR_RGB2BGRA = 2;
export const COLOR_BGRA2RGB = 3;
export const COLOR_RGBA2BGR = 3;
export const COLOR_BGR2RGB = 4;
export const COLOR_RGB2BGR = 4;
export const COLOR_BGRA2RGBA = 5;
export const COLOR_RGBA2BGRA = 5;
export const COLOR_BGR2GRAY = 6;
export const COLOR_RGB2GRAY = 7;
export const COLOR_GRAY2BGR = 8;
export const COLOR_GRAY2RGB = 8;
export const COLOR_GRAY2BGRA = 9;
export const COLOR_GRAY2RGBA = 9;
export const COLOR_BGRA2GRAY = 10;
export const COLOR_RGBA2GRAY = 11;
export const COLOR_BGR2YCR_CB = 36;
export const COLOR_BGR2YCrCb = 36;
export const COLOR_RGB2YCR_CB = 37;
export const COLOR_RGB2YCrCb = 37;
export const COLOR_YCR_CB2BGR = 38;
export const COLOR_YCrCb2BGR = 38;
export const COLOR_YCR_CB2RGB = 39;
export const COLOR_YCrCb2RGB = 39;
export const COLOR_BGR2HSV = 40;
export const COLOR_RGB2HSV = 41;
export const COLOR_HSV2BGR = 54;
export const COLOR_HSV2RGB = 55;
export const COLOR_BGR2HSV_FULL = 66;
export const COLOR_RGB2HSV_FULL = 67;
export const COLOR_HSV2BGR_FULL = 70;
export const COLOR_HSV2RGB_FULL = 71;
export const COLOR_YUV2RGB_NV12 = 90;
export const COLOR_YUV2BGR_NV12 = 91;
export const COLOR_YUV2RGB_NV21 = 92;
export const COLOR_YUV2BGR_NV21 = 93;
export const COLOR_YUV2RGBA_NV12 = 94;
export const COLOR_YUV2BGRA_NV12 = 95;
export const COLOR_YUV2RGBA_NV21 = 96;
export const COLOR_YUV2BGRA_NV21 = 97;
export const COLOR_YUV2RGB_YV12 = 98;
export const COLOR_YUV2BGR_YV12 = 99;
export const COLOR_YUV2RGB_I420 = 100;
export const COLOR_YUV2RGB_IYUV = 100;
export const COLOR_YUV2BGR_I420 = 101;
export const COLOR_YUV2BGR_IYUV = 101;
export const COLOR_YUV2RGBA_YV12 = 102;
export const COLOR_YUV2BGRA_YV12 = 103;
export const COLOR_YUV2RGBA_I420 = 104;
export const COLOR_YUV2RGBA_IYUV = 104;
export const COLOR_YUV2BGRA_I420 = 105;
export const COLOR_YUV2BGRA_IYUV = 105;
export const COLOR_YUV2GRAY_420 = 106;
export const COLOR_YUV2GRAY_I420 = 106;
export const COLOR_YUV2GRAY_IYUV = 106;
export const COLOR_YUV2GRAY_NV12 = 106;
export const COLOR_YUV2GRAY_NV21 = 106;
export const COLOR_YUV2GRAY_YV12 = 106;
