import {
  assistments2009,
  assistments2012,
  assistments2015,
  assistments2017,
} from './assistments.js';
import { canvas } from './canvas.js';
import { datashop } from './datashop.js';
import { ednet } from './ednet.js';
import { eedi } from './eedi.js';
import { gradebook } from './gradebook.js';
import { junyi2015, junyi2019 } from './junyi.js';
import type { Layout } from './layout.js';
import { moodle } from './moodle.js';
import { oulad } from './oulad.js';
import { pybkt } from './pybkt.js';
import { pykt } from './pykt.js';
import { sequenceText } from './sequence-text.js';
import { slp } from './slp.js';
import { anyTable, ownTable } from './table.js';
import { xapi } from './xapi.js';

/** The first that matches is taken, so the most particular come first. */
export const LAYOUTS: readonly Layout[] = [
  ownTable,
  oulad,
  slp,
  assistments2009,
  assistments2012,
  assistments2015,
  assistments2017,
  datashop,
  ednet,
  eedi,
  junyi2015,
  junyi2019,
  pybkt,
  pykt,
  xapi,
  moodle,
  canvas,
  sequenceText,
  gradebook,
  anyTable,
];
