import * as sw from 'stridewise';
import * as io from 'stridewise/io';
import { job } from '../job.mjs';

job(sw, io).then(postMessage, (error) => postMessage(String(error)));
