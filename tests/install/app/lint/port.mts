import * as sw from 'stridewise';

const ids = sw.tensor([101, 2023]);
export const last = ids.get(-1).eq(102) ? 'end' : 'word';
