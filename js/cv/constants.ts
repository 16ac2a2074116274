// OpenCV's constants.

/** Takes the nearest pixel. `resize` rounds its position down. */
export const INTER_NEAREST = 0;
/** Interpolates between 2 x 2 pixels. */
export const INTER_LINEAR = 1;
/** Interpolates between 4 x 4 pixels. */
export const INTER_CUBIC = 2;
/** Averages the pixels that a result covers, for shrinking. */
export const INTER_AREA = 3;
/** Interpolates between 8 x 8 pixels with Lanczos's filter. */
export const INTER_LANCZOS4 = 4;
/** `INTER_LINEAR`, in OpenCV's variant that is the same on every machine. */
export const INTER_LINEAR_EXACT = 5;
/** Takes the pixel whose centre is nearest. */
export const INTER_NEAREST_EXACT = 6;
/** A flag of a warp: fills the pixels that come from outside the picture. */
export const WARP_FILL_OUTLIERS = 8;
/** A flag of a warp: the matrix maps the result to the source. */
export const WARP_INVERSE_MAP = 16;

/** Beyond the edges lies one value: `00|abcd|00`. */
export const BORDER_CONSTANT = 0;
/** Beyond the edges, they repeat: `aa|abcd|dd`. */
export const BORDER_REPLICATE = 1;
/** Beyond the edges lies a mirror image: `ba|abcd|dc`. */
export const BORDER_REFLECT = 2;
/** Beyond the edges lies the other side: `cd|abcd|ab`. */
export const BORDER_WRAP = 3;
/** Another name for `BORDER_REFLECT_101`. */
export const BORDER_DEFAULT = 4;
/** Another name for `BORDER_REFLECT_101`. */
export const BORDER_REFLECT101 = 4;
/** Beyond the edges lies a mirror image without them: `cb|abcd|cb`. */
export const BORDER_REFLECT_101 = 4;
/** In OpenCV, leaves the pixels of `dst` that come from outside the picture. */
export const BORDER_TRANSPARENT = 5;
/** A flag of a border: nothing outside a view is read. */
export const BORDER_ISOLATED = 16;

/** For `threshold`: `maxval` above the threshold, and else 0. */
export const THRESH_BINARY = 0;
/** For `threshold`: 0 above the threshold, and else `maxval`. */
export const THRESH_BINARY_INV = 1;
/** For `threshold`: the threshold above it, and else the pixel. */
export const THRESH_TRUNC = 2;
/** For `threshold`: the pixel above the threshold, and else 0. */
export const THRESH_TOZERO = 3;
/** For `threshold`: 0 above the threshold, and else the pixel. */
export const THRESH_TOZERO_INV = 4;
/** A flag of `threshold`: chooses the threshold by Otsu's method. */
export const THRESH_OTSU = 8;
/** A flag of `threshold`: chooses the threshold by the triangle method. */
export const THRESH_TRIANGLE = 16;

/** For `getStructuringElement`: a full rectangle. */
export const MORPH_RECT = 0;
/** For `getStructuringElement`: one row and one column. */
export const MORPH_CROSS = 1;
/** For `getStructuringElement`: a filled ellipse. */
export const MORPH_ELLIPSE = 2;
/** For `getStructuringElement`: a filled diamond. */
export const MORPH_DIAMOND = 3;

/** For `morphologyEx`: the least pixel under the kernel. */
export const MORPH_ERODE = 0;
/** For `morphologyEx`: the greatest pixel under the kernel. */
export const MORPH_DILATE = 1;
/** For `morphologyEx`: erodes and then dilates, which removes specks. */
export const MORPH_OPEN = 2;
/** For `morphologyEx`: dilates and then erodes, which fills holes. */
export const MORPH_CLOSE = 3;
/** For `morphologyEx`: the dilation less the erosion. */
export const MORPH_GRADIENT = 4;
/** For `morphologyEx`: the picture less its opening. */
export const MORPH_TOPHAT = 5;
/** For `morphologyEx`: the closing less the picture. */
export const MORPH_BLACKHAT = 6;
/** For `morphologyEx`: where a mask is set at the kernel's 1s, and clear at its -1s. */
export const MORPH_HITMISS = 7;

/** For `findContours`: only the outermost contours. */
export const RETR_EXTERNAL = 0;
/** For `findContours`: all contours, with no hierarchy. */
export const RETR_LIST = 1;
/** For `findContours`: two levels, of outlines and their holes. */
export const RETR_CCOMP = 2;
/** For `findContours`: all contours, with their full nesting. */
export const RETR_TREE = 3;
/** For `findContours`: every point. */
export const CHAIN_APPROX_NONE = 1;
/** For `findContours`: only the ends of straight runs. */
export const CHAIN_APPROX_SIMPLE = 2;
/** For `findContours`: Teh and Chin's approximation, by L1 curvature. */
export const CHAIN_APPROX_TC89_L1 = 3;
/** For `findContours`: Teh and Chin's approximation, by k-cosine curvature. */
export const CHAIN_APPROX_TC89_KCOS = 4;

/** The column of a component's statistics with its least x. */
export const CC_STAT_LEFT = 0;
/** The column of a component's statistics with its least y. */
export const CC_STAT_TOP = 1;
/** The column of a component's statistics with its width. */
export const CC_STAT_WIDTH = 2;
/** The column of a component's statistics with its height. */
export const CC_STAT_HEIGHT = 3;
/** The column of a component's statistics with its number of pixels. */
export const CC_STAT_AREA = 4;

/** OpenCV's code for uint8. */
export const CV_8U = 0;
/** OpenCV's code for uint16. */
export const CV_16U = 2;
/** OpenCV's code for int32. */
export const CV_32S = 4;
/** OpenCV's code for float32. */
export const CV_32F = 5;

/** A line whose pixels touch by their sides. */
export const LINE_4 = 4;
/** A line whose pixels touch by their sides or corners. */
export const LINE_8 = 8;
/** An antialiased line. */
export const LINE_AA = 16;

/** For `cvtColor`: BGR to BGRA. */
export const COLOR_BGR2BGRA = 0;
/** For `cvtColor`: RGB to RGBA. */
export const COLOR_RGB2RGBA = 0;
/** For `cvtColor`: BGRA to BGR. */
export const COLOR_BGRA2BGR = 1;
/** For `cvtColor`: RGBA to RGB. */
export const COLOR_RGBA2RGB = 1;
/** For `cvtColor`: BGR to RGBA. */
export const COLOR_BGR2RGBA = 2;
/** For `cvtColor`: RGB to BGRA. */
export const COLOR_RGB2BGRA = 2;
/** For `cvtColor`: BGRA to RGB. */
export const COLOR_BGRA2RGB = 3;
/** For `cvtColor`: RGBA to BGR. */
export const COLOR_RGBA2BGR = 3;
/** For `cvtColor`: BGR to RGB. */
export const COLOR_BGR2RGB = 4;
/** For `cvtColor`: RGB to BGR. */
export const COLOR_RGB2BGR = 4;
/** For `cvtColor`: BGRA to RGBA. */
export const COLOR_BGRA2RGBA = 5;
/** For `cvtColor`: RGBA to BGRA. */
export const COLOR_RGBA2BGRA = 5;
/** For `cvtColor`: BGR to grey. */
export const COLOR_BGR2GRAY = 6;
/** For `cvtColor`: RGB to grey. */
export const COLOR_RGB2GRAY = 7;
/** For `cvtColor`: grey to BGR. */
export const COLOR_GRAY2BGR = 8;
/** For `cvtColor`: grey to RGB. */
export const COLOR_GRAY2RGB = 8;
/** For `cvtColor`: grey to BGRA. */
export const COLOR_GRAY2BGRA = 9;
/** For `cvtColor`: grey to RGBA. */
export const COLOR_GRAY2RGBA = 9;
/** For `cvtColor`: BGRA to grey. */
export const COLOR_BGRA2GRAY = 10;
/** For `cvtColor`: RGBA to grey. */
export const COLOR_RGBA2GRAY = 11;
/** For `cvtColor`: BGR to YCrCb. */
export const COLOR_BGR2YCR_CB = 36;
/** For `cvtColor`: BGR to YCrCb. */
export const COLOR_BGR2YCrCb = 36;
/** For `cvtColor`: RGB to YCrCb. */
export const COLOR_RGB2YCR_CB = 37;
/** For `cvtColor`: RGB to YCrCb. */
export const COLOR_RGB2YCrCb = 37;
/** For `cvtColor`: YCrCb to BGR. */
export const COLOR_YCR_CB2BGR = 38;
/** For `cvtColor`: YCrCb to BGR. */
export const COLOR_YCrCb2BGR = 38;
/** For `cvtColor`: YCrCb to RGB. */
export const COLOR_YCR_CB2RGB = 39;
/** For `cvtColor`: YCrCb to RGB. */
export const COLOR_YCrCb2RGB = 39;
/** For `cvtColor`: BGR to HSV, with hues up to 179 in bytes. */
export const COLOR_BGR2HSV = 40;
/** For `cvtColor`: RGB to HSV, with hues up to 179 in bytes. */
export const COLOR_RGB2HSV = 41;
/** For `cvtColor`: HSV to BGR, with hues up to 179 in bytes. */
export const COLOR_HSV2BGR = 54;
/** For `cvtColor`: HSV to RGB, with hues up to 179 in bytes. */
export const COLOR_HSV2RGB = 55;
/** For `cvtColor`: BGR to HSV, with hues up to 255. */
export const COLOR_BGR2HSV_FULL = 66;
/** For `cvtColor`: RGB to HSV, with hues up to 255. */
export const COLOR_RGB2HSV_FULL = 67;
/** For `cvtColor`: HSV to BGR, with hues up to 255. */
export const COLOR_HSV2BGR_FULL = 70;
/** For `cvtColor`: HSV to RGB, with hues up to 255. */
export const COLOR_HSV2RGB_FULL = 71;
/** For `cvtColor`: NV12 to RGB. */
export const COLOR_YUV2RGB_NV12 = 90;
/** For `cvtColor`: NV12 to BGR. */
export const COLOR_YUV2BGR_NV12 = 91;
/** For `cvtColor`: NV21 to RGB. */
export const COLOR_YUV2RGB_NV21 = 92;
/** For `cvtColor`: NV21 to BGR. */
export const COLOR_YUV2BGR_NV21 = 93;
/** For `cvtColor`: NV12 to RGBA. */
export const COLOR_YUV2RGBA_NV12 = 94;
/** For `cvtColor`: NV12 to BGRA. */
export const COLOR_YUV2BGRA_NV12 = 95;
/** For `cvtColor`: NV21 to RGBA. */
export const COLOR_YUV2RGBA_NV21 = 96;
/** For `cvtColor`: NV21 to BGRA. */
export const COLOR_YUV2BGRA_NV21 = 97;
/** For `cvtColor`: YV12 to RGB. */
export const COLOR_YUV2RGB_YV12 = 98;
/** For `cvtColor`: YV12 to BGR. */
export const COLOR_YUV2BGR_YV12 = 99;
/** For `cvtColor`: I420 to RGB. */
export const COLOR_YUV2RGB_I420 = 100;
/** For `cvtColor`: I420 to RGB. */
export const COLOR_YUV2RGB_IYUV = 100;
/** For `cvtColor`: I420 to BGR. */
export const COLOR_YUV2BGR_I420 = 101;
/** For `cvtColor`: I420 to BGR. */
export const COLOR_YUV2BGR_IYUV = 101;
/** For `cvtColor`: YV12 to RGBA. */
export const COLOR_YUV2RGBA_YV12 = 102;
/** For `cvtColor`: YV12 to BGRA. */
export const COLOR_YUV2BGRA_YV12 = 103;
/** For `cvtColor`: I420 to RGBA. */
export const COLOR_YUV2RGBA_I420 = 104;
/** For `cvtColor`: I420 to RGBA. */
export const COLOR_YUV2RGBA_IYUV = 104;
/** For `cvtColor`: I420 to BGRA. */
export const COLOR_YUV2BGRA_I420 = 105;
/** For `cvtColor`: I420 to BGRA. */
export const COLOR_YUV2BGRA_IYUV = 105;
/** For `cvtColor`: any YUV 4:2:0 to grey. */
export const COLOR_YUV2GRAY_420 = 106;
/** For `cvtColor`: I420 to grey. */
export const COLOR_YUV2GRAY_I420 = 106;
/** For `cvtColor`: I420 to grey. */
export const COLOR_YUV2GRAY_IYUV = 106;
/** For `cvtColor`: NV12 to grey. */
export const COLOR_YUV2GRAY_NV12 = 106;
/** For `cvtColor`: NV21 to grey. */
export const COLOR_YUV2GRAY_NV21 = 106;
/** For `cvtColor`: YV12 to grey. */
export const COLOR_YUV2GRAY_YV12 = 106;
