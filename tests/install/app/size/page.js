// Uses everything, so that no bundler can leave anything out.
import * as sw from 'stridewise';
import * as io from 'stridewise/io';

globalThis.stridewise = [sw, io];
