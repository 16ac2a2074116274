import * as sw from 'stridewise';
import * as io from 'stridewise/io';
import { job } from '../job.mjs';

test('runs the job', async () => {
  expect(await job(sw, io)).toEqual(JSON.parse(process.env.EXPECTED));
});
