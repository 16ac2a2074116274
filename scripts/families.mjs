/** The families that every page loads. */
const CORE = 'creation view copy index join pointwise reduce sort matmul random'.split(' ');

/** The families that each make a binary of their own. One may use the core, and those before it. */
export const PARTS = 'resize window fft linalg color warp filter contour vision audio numpy'.split(' ');

/** The one list of families. It names the folders and files in src, js/ops, tests, bench and the reference. */
export const FAMILIES = [...CORE, ...PARTS];

/** The entries that stand for a Python import. Each has the ops that any family declares in its namespace. */
export const ENTRIES = ['vision', 'cv', 'pillow', 'audio', 'numpy'];
